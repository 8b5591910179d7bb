"""The form that makes a character immune."""

import pytest

from py_rules.i18n.formatter import format_message
from tests.support.buttons import find_buttons
from tests.support.rpc_client import RpcClient
from tests.support.tables import create_dcc_text, create_risus_text, create_table
from tests.support.translations import TRANSLATED_LANGUAGES, get_translation


def test_immunity_hint_lists_categories_that_the_form_accepts():
    client = RpcClient(create_risus_text("Bo"))
    [panel] = client.get_gm_view()["board"]["panels"]
    detail = client.request("get_character_detail", id=panel["id"])
    [button] = [item for item in find_buttons(detail) if item["label"]["key"] == "button.immunity"]
    categories = format_message(button["fields"][0]["hint"]).rpartition(": ")[2].rstrip(".")
    assert categories == "creatures, texts, Willworkings, atrocities"
    [panel] = client.run_command(f'{button["command"]} immune="{categories}"')["panels"]
    assert format_message(panel["gm"]["buttons"][0]["label"]) == f"No longer immune to {categories}"


@pytest.mark.parametrize("language", TRANSLATED_LANGUAGES)
def test_translated_yes_and_no_switch_immunity_and_are_not_reasons(language):
    table = create_table(create_dcc_text("Ada"))
    for word in ("yes", "no"):
        result = table.run(f"/unnerved set Ada immune={get_translation(language, f'value.{word}')}")
        assert result["text"].endswith(f"Immune: {word}")


def test_immunity_list_is_split_at_chinese_commas():
    table = create_table(create_risus_text("Bo"))
    result = table.run("/unnerved set Bo immune=creature、text，atrocity")
    assert result["text"].endswith("creatures, texts, atrocities")
