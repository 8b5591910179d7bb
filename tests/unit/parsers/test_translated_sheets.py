"""Characters typed with the terms that the translations show, and in each language's own way."""

import re

import pytest

from py_rules.importing.formats import parse_characters, parse_entries
from py_rules.mechanics.risus.rules.sheet import Cliche, RisusSheet
from tests.support.sheets import get_parse_error, get_ratings, parse_character
from tests.support.tables import create_stat_line
from tests.support.translations import TRANSLATED_LANGUAGES, get_translation

RISUS_VALUES = {
    "import.value.name": "Bo",
    "import.value.cliches": "Pilot (4), Nurse (3)",
    "import.value.lucky_shots": "3",
    "import.value.questing_dice": "5",
    "import.value.hook_text": "Debts",
    "import.value.tally": "7/12",
}
DCC_VALUES = {
    "import.value.name": "Ada",
    "import.value.personality": "14",
    "import.value.intelligence": "9",
    "import.value.max_luck": "13",
    "import.value.luck": "7",
    "import.value.will": "+2",
    "import.value.action_dice": "1d24",
    "import.value.luck_die": "d5",
}
for_each_language = pytest.mark.parametrize("language", TRANSLATED_LANGUAGES)


def format_lines(values):
    return "\n".join(f"{label}: {value}" for label, value in values.items())


def format_full_width_lines(values):
    return "\n".join(f"{label}：{value}" for label, value in values.items())


def format_table(values):
    return f"{';'.join(values)}\n{';'.join(values.values())}"


for_each_layout = pytest.mark.parametrize(
    "format_values", [format_lines, format_full_width_lines, format_table]
)


def translate_labels(language, values):
    return {get_translation(language, key): value for key, value in values.items()}


def get_tale_term(language):
    """No message is this term alone, so it is taken from "{dice} dice + Tale = {total}"."""
    return re.search(r"\+ (.+) =", get_translation(language, "sum.tale"))[1]


@for_each_language
@for_each_layout
def test_risus_labels_are_read_as_translated(language, format_values):
    values = translate_labels(language, RISUS_VALUES)
    values[get_tale_term(language)] = get_translation(language, "value.no")
    [character] = parse_characters(format_values(values))
    assert (character.name, character.current_tally, character.stated_total) == ("Bo", 7, 12)
    assert character.sheet == RisusSheet(
        (Cliche("Pilot", 4), Cliche("Nurse", 3)),
        lucky_shots=3,
        questing_dice=5,
        has_hook=True,
        has_tale=False,
        hook_text="Debts",
    )


@for_each_language
def test_translated_terms_with_ratings_are_not_cliches(language):
    values = {"sheet.field.lucky_shots": 3, "sheet.field.questing_dice": 5, "die.sanity": 2}
    terms = [f"{term} ({count})" for term, count in translate_labels(language, values).items()]
    sheet = parse_character("\n".join(["Bo", "Pilot (4)", "Nurse (3)", *terms])).sheet
    assert get_ratings(sheet) == [("Pilot", 4), ("Nurse", 3)]
    assert (sheet.lucky_shots, sheet.questing_dice) == (3, 5)


@for_each_language
def test_sanity_cliche_column_is_not_the_tally(language):
    values = {"import.value.name": "Bo", "die.sanity": "2", "import.value.cliches": "Pilot (4)"}
    character = parse_character(format_table(translate_labels(language, values)))
    assert (get_ratings(character.sheet), character.current_tally) == ([("Pilot", 4)], None)


@for_each_language
@for_each_layout
def test_dcc_labels_are_read_as_translated(language, format_values):
    character = parse_character(format_values(translate_labels(language, DCC_VALUES)))
    sheet = character.sheet
    assert (character.name, sheet.personality, sheet.intelligence) == ("Ada", 14, 9)
    assert (sheet.luck, sheet.max_luck, sheet.luck_die) == (7, 13, 5)
    assert (sheet.will, sheet.action_dice) == (2, (24,))


@pytest.mark.parametrize(
    "text",
    [
        "名字：王小明\n套路：飞行员（４）、护士（３）、赌徒（２）\n好运一击：３",
        "【姓名】王小明\n【套路】飞行员（4），护士（3）；赌徒（2）。\n【好运一击】□□□",
        "王小明：飞行员（4）、护士（3）、赌徒（2）。好运一击×3",
        "王小明\n飞行员（四）护士（三）赌徒（二）\n好运一击x3\n装备：绳子（2）、火把（3）",
        "王小明，渡船驾驶员\n在码头长大。\n飞行员（4）\n护士（3）\n赌徒（2）\n好运一击（3）",
        "【王小明】\n飞行员（4）会开飞机\n护士（3）——在战地医院工作过\n赌徒（2）总是输钱\n好运一击：3",
        "1、王小明\n【套路】\n一、飞行员（4）\n二、护士（3）\n三、赌徒（2）\n好运一击：3",
        "王小明\n套路：飞行员4，护士3，赌徒2\n好运一击3",
        "姓名：王小明\u3000套路：飞行员（4）\u3000护士（3）\u3000赌徒（2）\u3000好运一击：3",
        "玩家姓名,姓名,套路1,骰子,套路2,骰子,套路3,骰子,好运一击\n小李,王小明,飞行员,4,护士,3,赌徒,2,3",
    ],
)
def test_chinese_character_is_read_without_spaces(text):
    character = parse_character(text)
    assert (character.name, character.sheet.lucky_shots) == ("王小明", 3)
    assert get_ratings(character.sheet) == [("飞行员", 4), ("护士", 3), ("赌徒", 2)]


def test_chinese_square_brackets_mark_a_double_pump():
    [_, cliche] = parse_character("李雷\n侦探（4），拳击手【3】").sheet.cliches
    assert cliche == Cliche("拳击手", 3, is_double_pump=True)


def test_chinese_cliche_without_brackets_is_not_dropped_silently():
    assert "拳击手3" in get_parse_error("李雷\n侦探（4），拳击手3，厨师（2）")


@pytest.mark.parametrize(
    "cliches",
    [
        "Pilot (4W6), Łowca (3W8) und Koch (2 Würfel), Aufhänger, Vorgeschichte",
        "Pilot (4k6), Łowca (3k8) i Koch (2 kostki), Haczyk i Opowieść",
        "Pilot (4), Łowca (3d8) y Koch (2 dados)\nGancho: Deudas\nRelato: El puerto",
    ],
)
def test_dice_notation_and_conjunction_are_read_in_each_language(cliches):
    sheet = parse_character(f"Bo\n{cliches}").sheet
    assert sheet.cliches == (Cliche("Pilot", 4), Cliche("Łowca", 3, faces=8), Cliche("Koch", 2))
    assert (sheet.has_hook, sheet.has_tale) == (True, True)


@pytest.mark.parametrize("label", ["Gehilfe", "Ayudante", "Aiutante", "Pomocnik", "跟班"])
def test_translated_sidekick_is_not_a_cliche(label):
    sheet = parse_character(f"Bo\nPilot (4)\n{label}: Rex, Hound (3)").sheet
    assert (get_ratings(sheet), sheet.sidekick_dice) == ([("Pilot", 4)], 3)


@pytest.mark.parametrize("name", ["Reserve", "Reserve, Navy", "Gancho de izquierda", "Ayudante"])
def test_cliche_that_resembles_a_translated_label_is_counted(name):
    sheet = parse_character(f"Eta\nPilot (4)\n{name} (2)\nCook (1)").sheet
    assert get_ratings(sheet) == [("Pilot", 4), (name, 2), ("Cook", 1)]


def test_short_translated_label_is_not_spell_checked():
    assert parse_character("Bo\nPilot (4)\nGaucho: since birth").sheet.has_hook is None


def test_chinese_character_is_found_among_dcc_text():
    text = f"{create_stat_line('Orc')}\n\n王小明\n飞行员（4）、护士（3）、赌徒（3）"
    assert [character.name for character in parse_characters(text)] == ["Orc", "王小明"]


@pytest.mark.parametrize("count", ["trois", "drei", "tres", "tre", "trzy", "三只"])
def test_translated_mob_count_is_asked(count):
    [entry] = parse_entries(create_stat_line(f"Ghul ({count})"))
    assert (entry.name, [doubt.field for doubt in entry.doubts]) == ("Ghul", ["count"])


@pytest.mark.parametrize(
    ("title", "byline", "prose"),
    [
        ("Beispielcharaktere", "von Sam Reed", "Bo ist Fährmann. Er hat Angst vor dem Wasser."),
        ("Kapitel 4", "Autor: Sam", "Er fährt seit vielen Jahren über den Fluss."),
        ("Personajes jugadores", "escrito por Sam", "Bo es barquero y tiene miedo del agua."),
        ("Personajes de ejemplo", "por Sam Reed", "Bo tiene una barca que nadie quiere usar."),
        ("Personaggi pregenerati", "di Sam Reed", "Bo è un barcaiolo che ha paura del mare."),
        ("Capitolo 4", "scritto da Sam", "Lui porta la gente sul fiume da molti anni."),
        ("Przykładowe postacie", "Autor: Sam", "Bo jest przewoźnikiem i boi się wody."),
        ("Rozdział 4", "Autorka: Sam", "Bo ma łódź, którą nikt nie chce pływać."),
        ("示例角色", "作者：小山", "他在河上摆渡多年，却一直怕水。"),
        ("第四章", "作者：小山", "他有一条谁也不愿意坐的小船。"),
    ],
)
def test_translated_title_byline_and_prose_are_not_names(title, byline, prose):
    for lines in ([title, "Bo"], [title, byline, "", "Bo", prose], ["Bo", byline]):
        text = "\n".join((*lines, "Pilot (4), Nurse (3)", "", "Cy", "Cook (4), Poet (3)"))
        assert [character.name for character in parse_characters(text)] == ["Bo", "Cy"]


@pytest.mark.parametrize("cliche", ["Untoter Ritter", "Esqueleto", "Non-morto", "Szkielet", "僵尸"])
def test_translated_undead_cliche_suggests_immunity(cliche):
    assert parse_character(f"Bo\n{cliche} (4), Pilot (3)").suggested_immunity
