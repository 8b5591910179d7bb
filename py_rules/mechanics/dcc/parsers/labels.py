"""The labels of DCC statistics. Case, accents and punctuation are not significant.

Each field lists English, then French, German, Spanish, Italian, Polish and Chinese. The
translations are those of the DCC sheets for Foundry and Roll20, and their initials.
"""

from py_rules.parsing.spelling import fold_words, is_near_spelling

_LABELS_BY_FIELD = {
    "name": "name, character, character name, pc name, nom, nombre, nome, imię, nazwa, "
    "名称, 姓名, 名字",
    "occupation": "occupation, profession, métier, beruf, ocupación, mestiere, zawód, 行当",
    "class": "class, classe, klasse, clase, klasa, 职业",
    "level": "level, lvl, lv, niveau, niv, stufe, nivel, livello, poziom, 等级",
    "title": "title, titre",
    "initiative": "init, initiative, ini, iniciativa, inic, iniziativa, iniz, inicjatywa, 先攻",
    "attack": "atk, atks, att, attack, attacks, attaque, attaques, angriff, ataque, atq, attacco, "
    "atak, 攻击",
    "armor": "ac, armor class, armour class, ca, classe d'armure, rk, rüstungsklasse, c arm, kp, "
    "klasa pancerza, 护甲等级",
    "hit_dice": "hd, hit dice, hit die, dv, dés de vie, tw, trefferwürfel, dg, ds golpe, d vita, "
    "kw, kostki wytrzymałości, 生命骰",
    "hit_points": "hp, hit points, pv, points de vie, tp, pg, p golpe, pf, pw, 生命值",
    "movement": "mv, move, movement, speed, spd, mvt, vitesse, déplacement, bewegung, velocidad, "
    "mov, velocità, szybkość, 速度",
    "action": "act, action, actions, action die, action dice, act die, act dice, attack die, "
    "attack dice, dé action, dés action, dé(s) action, dé d'action, dés d'action, aw, aktionsw, "
    "aktionswürfel, d acción, dado de acción, dados de acción, d azione, dado azione, "
    "dadi azione, kostka akcji, kostki akcji, 动作骰, akt, aktion, acción, azione, akcja",
    "special": "sp, spé, special, specials, special abilities, special properties, spezial, "
    "especial, speciale, specjalny, 特殊",
    "saves": "sv, svs, save, saves, saving throw, saving throws, js, jds, sauvegarde, "
    "sauvegardes, jets de sauvegarde, rw, rettungswurf, rettungswürfe, salv, salvación, "
    "tiradas de salvación, ts, tiri salvezza, ro, rzuty obronne, 豁免, 豁免检定",
    "fortitude": "fort, fortitude, frt, svfort, fort save, fortitude save, vig, vigueur, zäh, "
    "zähigkeit, fortaleza, tem, tempra, krze, krzepkość, 坚韧",
    "reflex": "ref, refl, reflex, reflexes, svref, ref save, reflex save, réflexe, reflejos, rif, "
    "riflessi, refleks, 反射",
    "will": "will, wil, willpower, will power, svwill, will save, willpower save, will mod, "
    "will modifier, will bonus, will saving throw, will total, total will, vol, volonté, wille, "
    "willensk, willenskraft, voluntad, volontà, wol, wola, 意志, sauv de volonté, "
    "willenskraft rw, salv de voluntad, ts volontà, rzut na wolę, 意志豁免",
    "alignment": "al, align, alignment, alignement, gesinnung, alineamiento, allineamento, "
    "charakter, 阵营",
    "strength": "s, str, strength, for, force, st, stärke, fza, fuerza, forza, sił, siła, 力量",
    "agility": "a, agi, agl, agil, agility, agilité, ge, geschick, agilidad, agilità, zrę, "
    "zręczność, 灵巧",
    "stamina": "sta, stam, stm, stamina, end, endurance, au, ausdauer, res, resistencia, fib, "
    "fibra, wyt, wytrzymałość, 耐力",
    "personality": "p, per, pers, prs, personality, pré, présence, personnalité, pe, persönlichk, "
    "persönlichkeit, personalidad, personalità, osb, osobowość, 人格",
    "intelligence": "i, int, intel, intelligence, in, intelligenz, inteligencia, intelligenza, "
    "inteligencja, 智力",
    "luck": "l, luck, lck, luk, luc, current luck, luck current, cha, chance, gl, glück, srt, "
    "suerte, fortuna, szc, szczęście, 幸运",
    "max_luck": "max luck, luck max, maximum luck, luck maximum, starting luck, chance max, "
    "chance maximale, maximales glück, suerte máxima, fortuna massima, maks szczęście, 幸运上限",
    "luck_die": "luck die, luck dice, dé de chance, glückswürfel, dado de suerte, dado fortuna, "
    "kostka szczęścia, 幸运骰",
    # Labels whose numbers morale never needs.
    "irrelevant": "dmg, damage, dégâts, crit, crit die, critical, fumble, fumble die, deed die, "
    "spell check, spells, xp, size, weight, age, weapon, weapons, equipment, gear, "
    "treasure, languages, lucky sign, birth augur, luck mod, luck modifier, starting funds, "
    "no appearing, number appearing",
}

SAVE_FIELDS = frozenset(("fortitude", "reflex", "will"))
SCORE_FIELDS = frozenset(("strength", "agility", "stamina", "personality", "intelligence", "luck"))
IDENTITY_FIELDS = frozenset(("name", "occupation", "class", "level", "title"))
"""Fields whose labels are ordinary words, and so need a colon."""
FREE_TEXT_FIELDS = frozenset(("attack", "special", "irrelevant"))

FIELDS_BY_LABEL = {
    fold_words(label): field
    for field, labels in _LABELS_BY_FIELD.items()
    for label in labels.split(", ")
}
LABEL_PREFIXES = frozenset(
    label[:length] for label in FIELDS_BY_LABEL for length in range(1, len(label) + 1)
)
IMMUNE = r"(?i:immun\w*|inmune|odporn\w*|niewrażliw\w*|免疫)"
"""A regular expression fragment for the value in "Will Immune"."""

_MIN_NEAR_LABEL_LENGTH = 3


def list_labels(field: str) -> list[str]:
    return _LABELS_BY_FIELD[field].split(", ")


def is_near_label(words: tuple[str, ...], field: str) -> bool:
    """Return true if `words` are a label of `field`, or a misspelling that is no other label."""
    if words in FIELDS_BY_LABEL:
        return FIELDS_BY_LABEL[words] == field
    spelling = "".join(words)
    return len(spelling) >= _MIN_NEAR_LABEL_LENGTH and any(
        is_near_spelling(spelling, "".join(label))
        for label, label_field in FIELDS_BY_LABEL.items()
        if label_field == field
    )
