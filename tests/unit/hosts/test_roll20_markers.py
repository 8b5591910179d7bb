"""The status markers on Roll20's tokens."""

import pytest

from tests.support.roll20_game import create_sample_game
from tests.support.rpc_client import RequestRejectedError, RpcClient


@pytest.fixture
def game():
    return create_sample_game()


def test_markers_follow_fear_madness_time_and_undo(game):
    token_id = game.add_token("Ada", markers="Bane::59@2")
    for command, dice, expected_markers in [
        ("/morale Ada", [5], "screaming@1"),
        ("/morale Ada", [5], "screaming@2"),
        ("/madness add Ada kind=paranoia", [1], "screaming@2,broken-skull"),
        ("/unnerved time days=1", None, "screaming@2"),
        ("/unnerved undo", None, "screaming@2,broken-skull"),
        ("/fear safe Ada", None, "broken-skull"),
        ("/unnerved set Ada dead=yes", None, ""),
        ("/unnerved undo", None, "broken-skull"),
        ("/unnerved remove Ada", None, ""),
        ("/unnerved undo", None, "broken-skull"),
    ]:
        game.run_command(command, dice)
        assert game.get_markers(token_id) == [f"Bane::59@2,{expected_markers}".rstrip(",")]
        game.client = game.client.copy()


def test_secret_npc_result_has_no_marker_until_revealed(game):
    token_id = game.add_token("Beastman")
    card = game.run_command("/morale Beastman secret", [5])
    game.run_command("/unnerved status Beastman")
    assert game.get_markers(token_id) == [""]
    game.run_command(f"/unnerved reveal card={card['gm']['id']}")
    assert game.get_markers(token_id) == ["tread"]


def test_hidden_character_has_no_marker_on_visible_token(game):
    token_id = game.add_token("Ada")
    game.run_command("/morale Ada", [5])
    game.run_command("/unnerved set Ada hidden=yes")
    assert game.get_markers(token_id) == [""]


def test_insanity_has_marker_only_in_open_play(game):
    cliche = {"repeating_cliches_-M1_clichename": "Pilot", "repeating_cliches_-M1_maxdice": 4}
    game.add_sheet("Bo", cliche, is_controlled=True)
    token_id = game.add_token("Bo")
    game.run_command("/unnerved set Bo insane=temporary")
    assert game.get_markers(token_id) == [""]
    game.run_command("/sanity mode open")
    assert game.get_markers(token_id) == ["broken-skull"]


@pytest.mark.parametrize("marker", ["screaming", "screaming@1", "screaming@7"])
def test_marker_that_gm_had_set_stays(game, marker):
    token_id = game.add_token("Ada", markers=marker)
    for command, dice in [
        ("/morale Ada", [5]),
        ("/morale Ada", [5]),
        ("/fear safe Ada", None),
        ("/unnerved markers off", None),
    ]:
        game.run_command(command, dice)
        game.client = game.client.copy()
        assert game.get_markers(token_id) == [marker]


def test_gm_marker_equal_to_ours_on_another_token_stays(game):
    token_ids = game.add_tokens("Beastman", 2)
    prepared_id = game.add_token("Beastman", page="tower", markers="tread")
    game.run_command("/unnerved status", selected=[game.add_token("Ada")])
    game.unloaded_page_ids = {"tower"}
    game.run_command("/morale Beastman", [5, 15])
    game.edit_token(token_ids[1], markers="tread")
    game.unloaded_page_ids = set()
    game.run_command("/unnerved markers off")
    assert game.get_markers(*token_ids, prepared_id) == ["", "tread", "tread"]


def test_marker_on_pasted_token_of_player_character_ends_with_fear(game):
    token_id = game.add_token("Ada")
    game.run_command("/morale Ada", [5])
    game.move_everyone("tower")
    copy_id = game.paste_token(game.tokens[token_id])
    assert game.get_markers(token_id, copy_id) == ["screaming@1"] * 2
    game.run_command("/fear safe Ada")
    assert game.get_markers(token_id, copy_id) == ["", ""]


def test_marker_removed_by_hand_stays_off_until_condition_changes(game):
    token_id = game.add_token("Ada")
    game.run_command("/morale Ada", [5])
    game.edit_token(token_id, markers="")
    assert (game.get_status(token_id)["fear"], game.get_markers(token_id)) == (1, [""])
    game.run_command("/morale Ada", [5])
    assert game.get_markers(token_id) == ["screaming@2"]


def test_change_that_host_did_not_apply_is_requested_again(game):
    token_id = game.add_token("Ada")
    game.list_targets("Ada")
    game.client.run_command("/morale Ada", [5])
    assert game.client.request("sync_tokens", **game.create_request())["tokens"]["changes"]
    game.sync_tokens()
    assert game.get_markers(token_id) == ["screaming@1"]


def test_markers_off_clears_every_page_and_persists(game):
    token_ids = [game.add_token("Ada"), game.add_token("Ada", page="tower")]
    game.run_command("/morale Ada", [5])
    game.unloaded_page_ids = {"tower"}
    assert game.sync_tokens()["page_ids_to_load"] == []
    game.run_command("/unnerved markers off")
    assert game.sync_tokens()["page_ids_to_load"] == ["tower"]
    game.client, game.unloaded_page_ids = game.client.copy(), set()
    game.run_command("/morale Ada", [5])
    game.run_command("/unnerved undo")
    assert game.get_markers(*token_ids) == ["", ""]
    buttons = game.client.get_gm_view()["board"]["buttons"]
    assert "/unnerved markers on" in [button["command"] for button in buttons]
    game.run_command("/unnerved markers on")
    assert game.get_markers(*token_ids) == ["screaming@1"] * 2


def test_game_without_default_marker_set_gets_dots(game):
    game.marker_tags = ["Bane::59"]
    token_ids = [game.add_token("Ada"), game.add_token("Beastman")]
    game.run_command("/morale", [5, 5], selected=token_ids)
    assert game.get_markers(*token_ids) == ["yellow@1", "red"]


def test_markers_command_is_rejected_outside_roll20():
    with pytest.raises(RequestRejectedError, match="only in Roll20"):
        RpcClient().run_command("/unnerved markers off")


def test_empty_table_removes_markers_of_table_that_it_replaces(game):
    token_ids = [game.add_token("Ada", markers="blue"), game.add_token("Ada", page="tower")]
    game.run_command("/morale Ada", [5])
    game.unloaded_page_ids = {"tower"}
    result = game.replace_table(RpcClient(has_read_only_sheets=True))
    assert result["page_ids_to_load"] == ["tower"]
    game.client, game.unloaded_page_ids = game.client.copy(), set()
    game.sync_tokens()
    assert game.get_markers(*token_ids) == ["blue", ""]


def test_earlier_table_gets_its_own_markers_back(game):
    token_ids = [game.add_token("Ada"), game.add_token("Beastman")]
    game.run_command("/morale", [5, 15], selected=token_ids)
    earlier_client = game.client.copy()
    game.run_command("/morale", [5, 5], selected=token_ids)
    assert game.get_markers(*token_ids) == ["screaming@2", "tread"]
    game.replace_table(earlier_client)
    assert game.get_markers(*token_ids) == ["screaming@1", ""]
