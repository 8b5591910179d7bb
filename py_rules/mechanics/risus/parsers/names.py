"""Distinguish the name of a Risus character from a title, a byline, a subtitle or a sentence."""

import re
from functools import lru_cache

from py_rules.mechanics.risus.parsers.patterns import DICE_COUNT, OPENING_BRACKET
from py_rules.mechanics.risus.parsers.ratings import RATING, SENTENCE_ENDINGS
from py_rules.parsing.integers import NUMBER_WORD
from py_rules.parsing.spelling import IDEOGRAPH

NAME_SEPARATORS = " :,;|-"
"""The characters that are stripped from both ends of a name."""

_MAX_NAME_WORD_COUNT = 12
_MAX_LABEL_WORD_COUNT = 5
_COLLECTIVE_NOUN = (
    r"(?:characters?|n?pc'?s|pre-?gens|roster|heroes|villains|investigators|players|monsters"
    r"|creatures|bestiary|adversaries|antagonists|opponents|encounters|examples|gallery|sheets?"
    r"|party|cast|crew|campaign|session|appendix|introduction|personae|personages|stats|statistics"
    r"|personnages?|pn?js?|pr[ée]-?tir[ée]s|monstres|adversaires|bestiaire|exemples"
    r"|\w{0,20}(?:charaktere?|figuren)|charakterbogen|nscs?|helden|schurken|ermittler|kreaturen"
    r"|gegner|bestiarium|beispiele|anhang|einleitung|spielwerte"
    r"|personajes?|pregenerados|héroes|villanos|investigadores|monstruos|criaturas|adversarios"
    r"|bestiario|ejemplos|apéndice|introducción|estadísticas"
    r"|personaggio?|png|pregenerati|eroi|investigatori|mostri|avversari|esempi|appendice"
    r"|introduzione|statistiche"
    r"|postacie?|postać|bohaterowie|badacze|drużyna|potwory|przeciwnicy|bestiariusz|przykłady"
    r"|dodatek|wstęp|statystyki)"
)
_NUMBERED_NOUN = (
    "(?:page|chapter|chapitre|part|scene|act|episode|section|table|tableau|step|turn|round"
    "|seite|kapitel|teil|szene|tabelle|p[áa]gina|capítulo|parte|e?scena|tabla|capitolo|tabella"
    "|strona|rozdział|część|tabela)"
)
_EXAMPLE = "(?:example|exemple|beispiel|ejemplo|esempio|przykład)"
_TITLE = re.compile(
    rf"(?i)\b{_COLLECTIVE_NOUN}(?:\W*$|:| [-\d(]| (?:of|for|and|in|from|notes|de|du|&"
    r"|de[lrs]|für|und|y|para|di|della|per|e|i|dla|do|z) )"
    # The adjective follows the noun: "Personajes jugadores".
    r"|^(?:l[eo]s |i )?(?:personnages|personajes|personaggi|postacie|bohaterowie) "
    r"|\brisus\b(?! the [^a])"
    rf"|\b{_NUMBERED_NOUN} (?:[a-z]?\d|[ivx]+\b|one|two)"
    r"|\b(?:rules?|règles?|\w{0,20}regeln|reglas|regole|zasady|definitions|combate?|kampf"
    rf"|combattimento|walka|clich[eé]s?|table|{_EXAMPLE})\W*$"
    rf"|^(?:sample|{_EXAMPLE}) \S+ |^{_EXAMPLE} \d|^here(?:'s| is| are) "
    r"|(?:角色|人物|调查员|怪物|敌人|规则|示例|范例|附录|图鉴)(?:卡|列?表|介绍|一览)?\W*$"
    r"|^第\w{1,4}[章节页幕]"
)
_BYLINE = re.compile(
    r"""(?i)\W?(?:(?:\w+ ){0,2}(?:\w+ed|written|art) by|by|(?:\w+ )?par|(?-i:from))\b[: ]|\S*@\w"""
    r"|(?:(?:geschrieben|erstellt|gespielt) von|\w+[ai]d[oa] por|\w+[ait]t[oa] da) "
    r"|(?-i:von|por|di) |(?:autor(?:e|in|ka)?|作者) ?:"
    r"|courtesy of |\d\d? (?:dice|dés)\b|(?:fe)?male(?:,| \d|$)"
    r"""|\([^()]*\)$|"[^"]*"$"""
)
_SIGN_OFF = re.compile(
    r"(?i)(?:(?:many|kind|best) )?(?:cheers|thanks|thank you|regards|wishes|enjoy|have fun"
    r"|good luck|thoughts|the end$|sent from|merci (?:à|de|beaucoup))\b"
)
# A list number, a code such as "(M), (HA)", or a word such as "NPC:".
_LEADING_TAGS = re.compile(
    r"(?:\d{1,2}(?:\.\d{1,2})+\.? |(?:[IVX]{2,5}[.)]|[a-z]\.|[a-zA-Z]\)) |No\. ?\d{1,3}[.:]? "
    r"|#?\d{1,3}[.):] ?|#\d{1,3} (?:- )?|\d{1,3} - |[(\[][A-Z]{1,3}[)\]],? ?"
    r"|(?i:(?:sample |example )?(?:n?pc|pn?j|character|personnage|villain)(?: #?\d+)?(?: ?:| -) )"
    r"|(?i:(?:pre-?gen|investigator|hero|suspect|adventurer|example) #?\d+(?: ?:| -) )"
    r"|[^\w\s\"'(\[<] )+"
)
_TRAILING_ABBREVIATION = re.compile(r"(?i)\b(?:[a-z]|jr|sr|esq|phd|md|co|inc)\.$")
# "Bo (34)" or "Bo (12 dice)". No cliche has more than 12 dice, so the number is not a rating.
_AGE_OR_TOTAL = re.compile(rf"(?i) ?\((?:1[3-9]|[2-9]\d|{DICE_COUNT} dice)\)$")
_RATING_START = re.compile(
    rf"(?i){OPENING_BRACKET}(?:[-+]?[\d?](?!\d|st|nd|rd|th)|{NUMBER_WORD}\)| ?x? ?\] ?\[)"
)
_SUBTITLE_START = re.compile(
    r"(?i), ?(?!\s?(?:jr|sr|esq|m\.?d|ph\.?d|i{2,3}|iv|inc|ltd)\b)| ?--+ ?| - |: |\.\.\. |… "
    r"|; | \| | / (?=(?-i:[a-z]))| (?=\[[^\[\]]*\]$)"
    r"| (?=\([^()]*\)(?:\.?$|[:,]| - ))| (?=(?:played |created |submitted )?by )"
)
_SENTENCE_OPENER = re.compile(
    r"(?i)\w{3,}(?:al|e|t|ous)ly|however|otherwise|hence|thus|also|then|now|so|or|but|and|if|yes"
    r"|no|well|remember|first|second|third|next|example|option|e-?mail|website|cependant|enfin"
)
_GROUP_NOUN = re.compile(
    r"(?i)\b(?:gang|guys|folks?|people|denizens|inhabitants|residents|locals|suspects|team|squad"
    r"|staff|faculty|cult|cultists|rogues|scoundrels|henchmen|minions|threats|dangers|adventurers"
    r"|agents|survivors|opposition|mob|guild|band|section|list|who's who|habitants|townsfolk"
    r"|villagers|villain|hero|allies|enemies|foes|friends|rivals|contacts"
    r"|\w{0,20}(?:bande|gruppe|bewohner)|habitantes|abitanti|mieszkańcy)\W*$"
    r"|^(?:la |el |il )?(?:band[ae]|grupo|gruppo|grupa) "
    r"|^(?:sample|example|exemple) \S+$"
)
_SIDEKICK_REMARK = re.compile(
    r"(?i)^[^()\[\]]{0,60}\([^()]{0,30}\b(?:side-?kick|shield[- ]?mate)s?\b[^()]*+\)[^()\[\]]*$"
)
# Chinese has neither spaces nor capitals to distinguish a sentence from a name.
_CHINESE_SENTENCE = re.compile(rf"{IDEOGRAPH}[.!?]$|^{IDEOGRAPH}{{{_MAX_NAME_WORD_COUNT + 1}}}")
_NAME_WITH_EPITHET = re.compile(r"[A-Z]\w+ the [\w-]+(?: one)?")
_NAME_PARTICLES = {
    *("the", "of", "and", "from", "a.k.a.", "aka", "al", "el", "ibn", "ben"),
    *("de", "la", "le", "du", "des", "da", "di", "del", "van", "von", "der", "bin"),
    *("zu", "vom", "los", "las", "y", "della", "dei", "il", "z", "ze"),
}
_ROLE_NOUN = re.compile(
    r"(?i)\b(?:\w{3,}(?:ist|ician|arian)|\w{5,}(?:man|woman)|pilot|captain|doctor|nurse|detective"
    r"|soldier|warrior|wizard|witch|mage|thief|rogue|priest(?:ess)?|knight|agent|spy|scholar"
    r"|student|professor|engineer|mechanic|reporter|adventurer|explorer|mercenary|leader|officer"
    r"|elf|dwarf|human|extraordinaire|barbarian|pirate|smuggler|sorcerer|sorceress|cleric|bard)$"
)
_PERSONAL_PRONOUN = re.compile(
    r"\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er|Il|Elle|Er|Sie|Él|Ella|Lui|Lei|Ona|[Jj]ego|[Jj]ej)\b|[他她]"
)
# The second word of a bestiary's "Horse, Draft" or "Rat, Giant".
_INVERTED_QUALIFIER = re.compile(
    r"(?i)giant|dire|great(?:er)?|lesser|large|small|huge|common|young|adult|baby|ancient|wild"
    r"|dra(?:f|ugh)t|cavalry|saddle|riding|pack|war|light|heavy|cave|sea|black|brown|red|green"
    r"|blue|white|gr[ae]y|polar|grizzly|fire|frost|ice|hill|stone|iron|poisonous|venomous"
)


def is_inverted_qualifier(subtitle: str) -> bool:
    return bool(_INVERTED_QUALIFIER.fullmatch(subtitle))


def strip_age_or_total(line: str) -> str:
    return _AGE_OR_TOTAL.sub("", line)


@lru_cache(maxsize=256)
def split_heading(line: str) -> tuple[str, str]:
    """Return the name and the subtitle in a line such as "4. (V) Bo Marsh, ferry pilot"."""
    tags = _LEADING_TAGS.match(line)
    heading = strip_age_or_total(line[tags.end() if tags else 0 :]).strip(NAME_SEPARATORS)
    for separator in _SUBTITLE_START.finditer(heading):
        name, subtitle = heading[: separator.start()], heading[separator.end() :]
        if name and name.count("(") == name.count(")") and name.count('"') % 2 == 0:
            subtitle = re.sub(r"^[(\[]([^()]*)[)\]]\.?$", r"\1", subtitle)
            return name.strip(NAME_SEPARATORS), "" if _BYLINE.match(subtitle) else subtitle
    return heading, ""


@lru_cache(maxsize=256)
def is_name(line: str) -> bool:
    """Return true if `line` has the form of a name or a title: no rating, and no sentence."""
    name, subtitle = split_heading(line[:500])
    word_count = name.count(" ") + 1
    if word_count > _MAX_NAME_WORD_COUNT or not (name.isdigit() or any(map(str.isalpha, name))):
        return False
    text = strip_age_or_total(line)
    if RATING.search(text) or _RATING_START.search(text) or _CHINESE_SENTENCE.search(text):
        return False
    if line.endswith(":") and word_count > _MAX_LABEL_WORD_COUNT and has_lowercase_words(name):
        return False  # "A finished character looks like this:".
    if subtitle and _SENTENCE_OPENER.fullmatch(name):
        return False
    if subtitle and not has_lowercase_words(name) and not line.isupper():
        # "Tall, dark and quiet." is a sentence.
        return word_count > 1 or not (line.endswith(SENTENCE_ENDINGS) and f"{name}," in line)
    if line.count(" ") >= _MAX_NAME_WORD_COUNT:
        return False
    if line.endswith(SENTENCE_ENDINGS) and not line.endswith('"') and " " in line:
        is_title_case = not line.isupper() and not has_lowercase_words(line)
        return is_title_case or bool(_TRAILING_ABBREVIATION.search(line))
    return True


def has_lowercase_words(text: str) -> bool:
    return any(word.islower() and word not in _NAME_PARTICLES for word in text.split())


def is_title(line: str) -> bool:
    """Return true for the heading of a section, such as "Sample Characters"."""
    return "://" in line or bool(_TITLE.search(split_heading(line)[0]))


def is_group_name(line: str) -> bool:
    """Return true for "The Dockside Gang", which is a title only if a name follows it."""
    return bool(_GROUP_NOUN.search(split_heading(line)[0]))


def is_remark(line: str) -> bool:
    """Return true for a byline, a quotation, an aside in parentheses or the end of a letter."""
    return bool(_BYLINE.match(line) or is_sign_off(line))


def has_sidekick_remark(line: str) -> bool:
    """Return true for "(Sidekick) Rex" or "Her Ship (bought as a sidekick)"."""
    return bool(_SIDEKICK_REMARK.search(line))


def has_personal_pronoun(text: str) -> bool:
    return bool(_PERSONAL_PRONOUN.search(text))


def is_sign_off(line: str) -> bool:
    return bool(_SIGN_OFF.match(line))


@lru_cache(maxsize=256)
def is_description(line: str) -> bool:
    """Return true if `line` is in sentence case, as in "Ferry pilot of Innsmouth"."""
    name = split_heading(line)[0]
    if _NAME_WITH_EPITHET.fullmatch(name):
        return False
    has_article = re.match(r"(?i)(?:an?|un[aeo]?|eine?) \w", name)
    return bool(has_article) or (not line.islower() and has_lowercase_words(name))


def is_role(line: str) -> bool:
    """Return true if `line` ends with an occupation, as in "Rock Guitarist"."""
    return bool(_ROLE_NOUN.search(line) or "/" in line or re.match("(?i)(?:the|aka) ", line))
