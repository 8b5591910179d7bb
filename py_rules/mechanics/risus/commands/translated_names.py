"""The translated names of the categories and the standard events, which `immune=` accepts.

A browser's Python has no catalog. A test holds this table to `translations/`.
"""

import re

from py_rules.model.names import normalize_name, normalize_source

# French, German, Spanish, Italian, Polish and Chinese, without a leading article or a plural "s".
_NAMES_BY_ID = {
    "creature": "créature, kreatur, kreaturen, criatura, creatura, istota, istoty, 生物",
    "text": "text, texte, schrift, schriften, texto, testo, testi, tekst, teksty, 典籍",
    "willworking": "willworking, thaumaturgie, willenswerk, willenswerke, taumaturgia, "
    "taumaturgie, akt woli, akty woli, 意志术",
    "atrocity": "atrocity, atrocities, atrocité, gräueltat, gräueltaten, atrocidad, atrocidades, "
    "atrocità, okrucieństwo, okrucieństwa, 暴行, atrocité inconcevable, unfassbare gräueltat, "
    "atrocidad inconcebible, atrocità inconcepibile, niewyobrażalne okrucieństwo, 难以置信的暴行",
    "minor-willworking": "thaumaturgie mineure, kleines willenswerk, taumaturgia menor, "
    "taumaturgia minore, drobny akt woli, 小型意志术",
    "significant-willworking": "thaumaturgie notable, bedeutendes willenswerk, "
    "taumaturgia notable, taumaturgia notevole, znaczący akt woli, 中型意志术",
    "major-willworking": "thaumaturgie majeure, gewaltiges willenswerk, taumaturgia mayor, "
    "taumaturgia maggiore, potężny akt woli, 大型意志术",
    "minor-text": "lire un texte mineur du mythe, lektüre einer kleineren mythos-schrift, "
    "leer un texto menor de los mitos, leggere un testo minore dei miti, "
    "lektura pomniejszego tekstu mitów, 阅读次要的神话典籍",
    "deep-one": "voir un profond, profond, anblick eines tiefen wesens, tiefe wesen, "
    "ver a un profundo, profundo, vedere un abitatore del profondo, abitatore del profondo, "
    "widok istoty z głębin, istota z głębin, 目睹深潜者, 深潜者",
    "ghoul-feast": "festin de goules, goule, festmahl der ghule, ghule, festín de gules, gules, "
    "banchetto di ghoul, banchetto dei ghoul, uczta ghuli, 食尸鬼的盛宴, 食尸鬼",
    "cthonian": "chthonien adulte enragé, chthonien, rasender ausgewachsener chthonier, "
    "chthonier, cthonian adulto enfurecido, cthonian, ctonio adulto infuriato, ctonio, "
    "rozwścieczony dorosły chtonianin, chtonianin, 暴怒的成年钻地魔虫, 钻地魔虫",
    "dholes": "nid de dholes, nest von dholen, nest der dhole, nido de dholes, nido di dhole, "
    "gniazdo dholi, 巨噬蠕虫的巢穴, 巨噬蠕虫",
    "necronomicon": "lire le necronomicon, necronomicon, lektüre des necronomicons, "
    "leer el necronomicón, leggere il necronomicon, lektura necronomiconu, 阅读《死灵之书》, "
    "《死灵之书》, 死灵之书",
    "cthulhu": "克苏鲁",
}
# The first word of "all creatures" or "against creatures".
_QUANTIFIER = re.compile(
    r"^(?:(?:all|any|to|vs\.?|against|toutes|tous|aux|alle|tod[ao]s|tutt[ei]|wszystkie) |所有)++"
)


def normalize_translated_name(text: str) -> str:
    words = _QUANTIFIER.sub("", normalize_name(text).replace("-", " "))
    return normalize_source(words).removesuffix("s")


IDS_BY_TRANSLATED_NAME = {
    normalize_translated_name(name): event_id
    for event_id, names in _NAMES_BY_ID.items()
    for name in names.split(", ")
}
