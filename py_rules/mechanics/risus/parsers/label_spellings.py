"""The labels of a Risus sheet. Case, accents, spaces, hyphens and a plural "s" do not matter."""

from typing import Literal

type LabelKind = Literal[
    "name",
    "cliches",
    "more_cliches",
    "hook",
    "tale",
    "hook_and_tale",
    "possible_tale",
    "sidekick",
    "lucky_shots",
    "questing_dice",
    "quest",
    "tally",
    "sanity",
    "total",
    "age",
    "tools",
    "gear",
    "contacts",
    "notes",
]

ENGLISH_AND_FRENCH: dict[LabelKind, str] = {
    "name": "name, character name, pc name, npc name, full name, nom, nom du personnage",
    "cliches": "cliches",
    "more_cliches": "skills, abilities, competences",
    "hook": "hook, amorce, accroche",
    "tale": "tale, historique, recit",
    "hook_and_tale": "hook tale, hook and tale, hooks and tale, tale and hook, tale hook,"
    " amorce et historique",
    "possible_tale": "tail",
    "sidekick": "sidekicks, shield mates, acolytes, comparses, faire valoir",
    "lucky_shots": "lucky shots, luck shots, lucky dice, coups de bol, coup de bol,"
    " coups de chance, coup de chance",
    "questing_dice": "questing dice, questing die, quest dice, des de quete, de de quete",
    "quest": "quest, quete",
    "tally": "sanity tally, tally, sanity points, points de sante mentale",
    "sanity": "sanity, san, sanity cliche, sanity dice, sante mentale, cliche de sante mentale",
    "total": "total, total dice, dice total, total des des",
    "age": "age",
    "tools": "tools, tools of the trade, outils, outils du metier, matos",
    "gear": "gear, equipment, items, inventory, possessions, belongings, stuff, supplies, weapons,"
    " armor, armour, backpack, treasure, loot, spells, spell book, spell list, equipement,"
    " materiel, inventaire, armes, sorts",
    "contacts": "contacts, allies, enemies, friends, foes, rivals, associates, acquaintances,"
    " relationships, relations, relatives, family, connections, informants, patrons, nemesis,"
    " amis, ennemis, famille",
    "notes": "description, notes, quote, background, backstory, story, history, bio, biography,"
    " appearance, personality, player, player name, motivation, adventure hook, plot hook,"
    " story hook, adventure ideas, tactics, habitat, apparence, histoire, citation, joueur",
}
# The terms of `translations/`, and their usual synonyms: French where the table above lacks it,
# then German, Spanish, Italian, Polish and Chinese.
_TRANSLATIONS: dict[LabelKind, str] = {
    "name": "charaktername, nombre, nome, imię, imię i nazwisko, nazwa, 名字, 姓名, 名称, 角色名",
    "cliches": "klischees, klisze, klisza, 套路",
    "more_cliches": "fertigkeiten, habilidades, abilità, umiejętności, 技能",
    "hook": "aufhänger, gancho, gancio, haczyk, 钩子",
    "tale": "vorgeschichte, relato, racconto, opowieść, 背景故事",
    "hook_and_tale": "accroche et récit, aufhänger und vorgeschichte, gancho y relato,"
    " gancio e racconto, haczyk i opowieść, 钩子和背景故事",
    "sidekick": "gehilfe, gehilfen, gehilfin, ayudantes, aiutante, aiutanti, pomocnik, pomocnicy,"
    " 跟班",
    "lucky_shots": "glückstreffer, golpes de suerte, golpe de suerte, colpi di fortuna,"
    " tiros de suerte, colpo di fortuna, colpi fortunati, fuksy, fuks, 好运一击, 幸运一击",
    "questing_dice": "questwürfel, dados de gesta, dadi impresa, kostki misji, 使命骰",
    "tally": "réserve de raison, stabilitätsreserve, reserva de cordura, riserva di sanità,"
    " zapas poczytalności, reserve, reserva, riserva, zapas, 理智值",
    "sanity": "cliché de raison, stabilitätsklischee, stabilität, cliché de cordura, cordura,"
    " cliché di sanità, sanità, klisza poczytalności, poczytalność, 理智套路, 理智",
    "total": "total de dés, würfelzahl, total de dados, totale, totale dadi, totale dei dadi,"
    " suma kostek, 总骰数",
    "age": "alter, edad, età, wiek, 年龄",
    "tools": "werkzeug, werkzeuge, herramientas, strumenti, narzędzia, 工具",
    "gear": "ausrüstung, inventar, waffen, equipo, inventario, equipaggiamento, ekwipunek, 装备,"
    " 物品, 武器",
    "contacts": "kontakte, contactos, contatti, kontakty, 人脉, 联系人",
    "notes": "beschreibung, notiz, notizen, hintergrund, spieler, descripción, notas, historia,"
    " jugador, descrizione, storia, giocatore, opis, notatka, notatki, gracz, 描述, 简介, 备注,"
    " 背景, 玩家",
}


def list_spellings(kind: LabelKind) -> list[str]:
    spellings = f"{ENGLISH_AND_FRENCH[kind]}, {_TRANSLATIONS.get(kind, '')}"
    return list(filter(None, spellings.split(", ")))
