"""Commands typed with the punctuation of another language."""

import pytest

from tests.support.tables import create_dcc_text, create_table, get_row_names

NAMES = ["Jürgen Weiß", "王小明", "李雷"]


@pytest.fixture
def table():
    return create_table(*map(create_dcc_text, NAMES))


@pytest.mark.parametrize(
    "template",
    [
        "„{}“",
        "„{}”",
        "”{}”",
        "«{}»",
        "«\u00a0{}\u202f»",
        "»{}«",
        "‹{}›",
        "「{}」",
        "『{}』",
        "＂{}＂",
    ],
)
def test_quotation_marks_enclose_a_name_and_a_value(table, template):
    name, source = template.format("Jürgen Weiß"), template.format("l’Idole noire")
    result = table.run(f"/morale {name} source={source}", dice=[20])
    assert result["text"].startswith("Morale check: l’Idole noire, DC 11\nJürgen Weiß: Holds")


@pytest.mark.parametrize(
    "targets", ["王小明，李雷", "王小明、李雷", "「王小明」、「李雷」", "“王小明”， 李"]
)
def test_chinese_comma_separates_names(table, targets):
    [card] = table.run(f"/morale {targets}", dice=[20, 20])["cards"]
    assert get_row_names(card) == ["王小明", "李雷"]


@pytest.mark.parametrize("source", ["深潜者、食尸鬼", "「深」潜者", "《死灵之书》"])
def test_full_width_option_keeps_the_punctuation_of_its_value(table, source):
    result = table.run(f"／morale\u3000李雷\u3000ｄｃ＝１５ source＝{source}", dice=[20])
    assert result["text"].startswith(f"Morale check: {source}, DC 15")
