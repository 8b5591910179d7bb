"""Which character each Roll20 token is, and its name and visibility."""

import json
import re

import pytest

from py_rules.i18n.formatter import format_message
from tests.support.roll20_game import NPC_ATTRIBUTES, PC_ATTRIBUTES, Roll20Game, create_sample_game
from tests.support.roll20_storage import read_fixture_documents
from tests.support.rpc_client import RequestRejectedError, RpcClient


@pytest.fixture
def game():
    return create_sample_game()


def list_row_names(view):
    return [row["name"] for row in view["rows"]] if view else []


def list_fleeing(game, *token_ids):
    return [game.get_status(token_id)["fleeing"] for token_id in token_ids]


def test_bare_command_gives_each_selected_npc_token_its_own_state(game):
    token_ids = game.add_tokens("Beastman", 3)
    card = game.run_command("/morale", [5, 15], selected=token_ids[:2])
    names = list_row_names(card["open"])
    assert len(set(names)) == 2
    assert all(re.fullmatch(r"Beastman#[A-Z][A-Z2-9]", name) for name in names)
    game.client = game.client.copy()
    assert list_fleeing(game, *token_ids) == [True, False, False]
    assert game.list_targets(names[0].lower()) == names[:1]
    assert game.list_targets("Beastman") == game.list_targets("beast") == game.list_table_names()


def test_tokens_of_player_character_are_one_character(game):
    token_ids = [*game.add_tokens("Ada", 2), game.add_token("Ada", name="Bear", layer="gmlayer")]
    card = game.run_command("/morale", [5], selected=token_ids)
    assert list_row_names(card["open"]) == game.list_table_names() == ["Ada"]
    assert game.get_markers(*token_ids) == ["screaming@1"] * 3


def test_named_targets_override_selection(game):
    game.add_token("Ada")
    assert game.list_targets("Ada", selected=game.add_tokens("Beastman", 2)) == ["Ada"]
    assert game.list_table_names() == ["Ada"]


def test_sheet_name_means_visible_tokens_on_gm_page(game):
    old_ids = game.add_tokens("Beastman", 2)
    game.run_command("/morale Beastman", [5, 5])
    game.move_everyone("tower")
    new_ids = game.add_tokens("Beastman", 3)
    game.add_token("Beastman", layer="gmlayer")
    assert game.list_targets("Beastman") == game.list_targets(selected=new_ids)
    game.move_everyone("crypt")
    assert game.list_targets("Beastman") == game.list_targets(selected=old_ids)


@pytest.mark.parametrize(
    "values", [{"layer": "gmlayer"}, {"layer": "walls"}, {"layer": "map"}, {"page": "tower"}]
)
def test_token_out_of_players_sight_is_hidden(game, values):
    visible_id, hidden_id = game.add_token("Beastman"), game.add_token("Beastman", **values)
    card = game.run_command("/morale", [5, 5], selected=[visible_id, hidden_id])
    assert list_row_names(card["open"]) == ["Beastman"]
    assert game.list_targets("Beastman") == ["Beastman"]
    assert game.get_markers(hidden_id) == ["" if "layer" in values else "tread"]
    game.edit_token(hidden_id, layer="objects", page="crypt")
    assert game.get_markers(visible_id, hidden_id) == ["tread", "tread"]
    assert list_fleeing(game, hidden_id) == [True]
    assert len(list_row_names(game.run_command("/morale Beastman")["open"])) == 2


def test_only_layer_hides_token_if_players_page_is_unknown(game):
    game.player_page_ids = []
    card = game.run_command("/morale", selected=[game.add_token("Beastman", page="tower")])
    assert list_row_names(card["open"]) == ["Beastman"]


def test_character_hidden_by_gm_stays_hidden_when_token_moves(game):
    token_id = game.add_token("Beastman")
    game.run_command("/unnerved set Beastman hidden=yes")
    game.edit_token(token_id, layer="gmlayer")
    game.edit_token(token_id, layer="objects")
    game.add_token("Beastman")
    assert game.run_command("/morale Beastman")["open"] is None


@pytest.mark.parametrize("attributes", [NPC_ATTRIBUTES, PC_ATTRIBUTES])
def test_players_see_token_name_and_never_sheet_name(game, attributes):
    game.add_sheet("Doppelganger", attributes)
    token_id = game.add_token("Doppelganger", name="Old Tom")
    assert list_row_names(game.run_command("/morale Old Tom", [5])["open"]) == ["Old Tom"]
    game.add_sheet("Shapeshifter", attributes, sheet_id="Doppelganger")
    game.client.request("sync_sheets", texts=[game.export_sheet("roll20:Doppelganger")])
    assert game.list_targets("Shapeshifter") == ["Old Tom"]
    game.edit_token(token_id, name="Young Tom")
    card = game.run_command("/morale", selected=[token_id])
    assert list_row_names(card["open"]) == ["Young Tom"]
    assert "Shapeshifter" not in json.dumps(game.client.get_player_view()["cards"])


def test_token_named_like_player_character_is_tagged(game):
    game.add_token("Ada")
    game.list_targets("Ada")
    [name] = game.list_targets(selected=[game.add_token("Beastman", name="Ada")])
    assert name.startswith("Ada#")
    assert game.list_targets("Ada") == ["Ada"]


def test_name_and_group_set_by_gm_survive_token_changes(game):
    token_ids = game.add_tokens("Beastman", 3)
    game.run_command("/unnerved set name=Chief group=Leaders", selected=token_ids[:1])
    game.delete_token(token_ids[1])
    game.move_everyone("tower")
    assert game.list_targets("Leaders") == ["Chief"]
    game.run_command("/unnerved undo")
    assert game.list_targets(selected=token_ids[:1])[0].startswith("Beastman#")


def test_sheet_edit_reaches_every_token(game):
    token_ids = game.add_tokens("Beastman", 2)
    game.list_targets("Beastman")
    game.add_sheet("Beastman", NPC_ATTRIBUTES | {"will": "+3"})
    game.client.request("sync_sheets", texts=[game.export_sheet("roll20:Beastman")])
    assert [game.get_status(token_id)["will"] for token_id in token_ids] == [3, 3]


def test_copy_keeps_traits_and_starts_without_conditions(game):
    token_id = game.add_token("Beastman", markers="blue")
    game.run_command("/morale Beastman", [5])
    game.run_command("/unnerved set Beastman immune=mindless")
    copy_id = game.paste_token(game.tokens[token_id])
    assert game.get_markers(token_id, copy_id) == ["blue,tread", "blue"]
    assert list_fleeing(game, token_id, copy_id) == [True, False]
    assert game.run_command("/morale", selected=[copy_id])["gm"]["rows"][0]["tone"] == "skipped"


def test_deleted_mob_member_leaves_table_until_token_is_restored(game):
    token_ids = game.add_tokens("Beastman", 3)
    game.run_command("/morale Beastman", [5, 15, 15])
    token = game.delete_token(token_ids[0])
    assert len(game.list_table_names()) == 2
    assert list_fleeing(game, game.add_token("Beastman")) == [False]
    game.client, game.time = game.client.copy(), game.time + 3600
    game.tokens[token_ids[0]] = token
    assert list_fleeing(game, *token_ids) == [True, False, False]


@pytest.mark.parametrize("is_cut", [True, False], ids=["cut", "copied-then-deleted"])
def test_mob_moved_to_another_page_keeps_each_state(game, is_cut):
    token_ids = game.add_tokens("Beastman", 2)
    game.run_command("/morale Beastman", [15, 5])
    tokens = [dict(game.tokens[token_id]) for token_id in token_ids]
    for token_id in token_ids if is_cut else ():
        game.delete_token(token_id)
    game.move_everyone("tower")
    new_ids = list(map(game.paste_token, tokens))
    for token_id in () if is_cut else token_ids:
        game.delete_token(token_id)
    assert game.get_markers(*new_ids) == ["", "tread"]
    assert list_fleeing(game, *new_ids) == [False, True]
    assert len(game.list_table_names()) == 2


def test_secret_condition_follows_token_promptly_pasted_on_another_page(game):
    token_ids = game.add_tokens("Beastman", 2)
    prepared_id = game.add_token("Beastman", page="tower")
    game.run_command("/morale Beastman secret", [5, 15])
    token = game.delete_token(token_ids[0])
    game.time += 30
    game.move_everyone("tower")
    assert list_fleeing(game, prepared_id, game.paste_token(token)) == [False, True]


@pytest.mark.parametrize("is_pasted", [True, False])
@pytest.mark.parametrize("route", ["same page", "much later", "original deleted last"])
def test_gm_is_asked_once_whether_unmarked_token_was_pasted(game, route, is_pasted):
    old_id, _ = game.add_tokens("Beastman", 2)
    name = game.run_command("/morale Beastman secret", [5, 15])["gm"]["rows"][0]["name"]
    token = dict(game.tokens[old_id])
    if route != "original deleted last":
        game.delete_token(old_id)
    if route != "same page":
        game.time += 600
        game.move_everyone("tower")
    new_id = game.paste_token(token)
    if route == "original deleted last":
        game.delete_token(old_id)
    assert name in format_message(game.find_paste_question(new_id)["text"])
    game.answer_paste_question(new_id, is_pasted=is_pasted)
    game.client = game.client.copy()
    assert game.find_paste_question(game.add_token("Beastman")) is None
    assert list_fleeing(game, new_id) == [is_pasted]


def test_marked_token_pasted_on_unseen_page_is_a_question(game):
    old_id, _ = game.add_tokens("Beastman", 2)
    game.run_command("/morale Beastman", [5, 15])
    token = game.delete_token(old_id)
    game.page_ids.append("blank")
    game.move_everyone("blank")
    new_id = game.paste_token(token)
    game.answer_paste_question(new_id, is_pasted=True)
    assert list_fleeing(game, new_id) == [True]
    game.run_command("/fear safe", selected=[new_id])
    assert game.get_markers(new_id) == [""]


def test_new_token_is_no_question_if_no_state_could_be_lost(game):
    token_ids = game.add_tokens("Beastman", 4)
    game.run_command("/morale Beastman", [5, 15, 15, 15])
    game.run_command("/morale secret", [5], selected=[token_ids[2]])
    game.edit_token(token_ids[2], markers="dead")
    for token_id in token_ids[:3]:
        game.delete_token(token_id)
    assert game.find_paste_question(game.add_token("Beastman")) is None


def test_lone_npc_keeps_state_when_given_new_token(game):
    token_id = game.add_token("Beastman")
    game.run_command("/morale Beastman", [5])
    game.delete_token(token_id)
    assert game.client.get_status("Beastman")["fleeing"]
    game.move_everyone("tower")
    assert list_fleeing(game, game.add_token("Beastman")) == [True]


def test_new_token_does_not_become_dead_npc(game):
    token_id = game.add_token("Beastman")
    game.run_command("/unnerved set Beastman dead=yes")
    game.delete_token(token_id)
    game.add_token("Beastman")
    [row] = game.run_command("/morale Beastman", [15])["gm"]["rows"]
    assert (row["name"], row["tone"]) == ("Beastman", "pass")


def test_hirelings_copied_to_next_page_are_same_characters(game):
    game.add_token("Ada")
    token_ids = [game.add_token("Beastman", name=name) for name in ("Pip", "Wat")]
    game.list_targets("Ada")
    game.run_command("/unnerved set employer=Ada", selected=token_ids)
    game.run_command("/morale Wat", [5])
    game.move_everyone("tower")
    new_ids = [game.paste_token(game.tokens[token_id]) for token_id in reversed(token_ids)]
    assert game.list_targets(selected=new_ids) == ["Wat", "Pip"]
    assert game.get_markers(*new_ids) == ["tread", ""]
    assert game.list_targets("party") == game.list_table_names() == ["Ada", "Pip", "Wat"]


def test_unloaded_page_does_not_delete_its_tokens(game):
    game.add_tokens("Beastman", 2)
    names = game.list_targets("Beastman")
    game.unloaded_page_ids = {"crypt"}
    game.sync_tokens()
    assert game.list_table_names() == names


def test_unplayed_sheet_with_several_tokens_is_mob(game):
    game.add_sheet("Bandit", PC_ATTRIBUTES)
    first_id = game.add_token("Bandit")
    game.run_command("/morale Bandit", [5])
    second_id = game.add_token("Bandit")
    assert [game.get_status(token_id)["fear"] for token_id in (first_id, second_id)] == [1, 0]
    with pytest.raises(RequestRejectedError, match="party is empty"):
        game.list_targets("party")


def test_token_with_red_cross_is_skipped(game):
    game.add_token("Beastman")
    token_id = game.add_token("Beastman", markers="dead")
    rows = game.run_command("/morale Beastman", [15])["gm"]["rows"]
    assert [row["tone"] for row in rows] == ["pass", "skipped"]
    game.edit_token(token_id, markers="")
    game.run_command("/morale Beastman", [15, 15])


def test_token_without_sheet_uses_character_of_its_name(game):
    ada_id, zombie_ids = game.add_token("", name="ada"), game.add_tokens("", 2, name="Zombie")
    assert game.list_targets(selected=[ada_id]) == ["Ada"]
    result = game.sync_tokens(command="/morale", selected_token_ids=zombie_ids)
    assert result["missing"] == [{"source": "", "name": "Zombie"}]
    game.run_command("/morale new name=Zombie will=2")
    game.run_command("/morale", [5, 15], selected=zombie_ids)
    game.edit_token(zombie_ids[0], name="Shambler")
    assert game.list_targets("Shambler") == ["Shambler"]
    assert list_fleeing(game, *zombie_ids) == [True, False]


def test_token_that_represents_another_sheet_is_another_character(game):
    token_id = game.add_token("Beastman")
    game.run_command("/morale Beastman", [5])
    game.edit_token(token_id, source="roll20:Ada")
    assert game.list_targets(selected=[token_id]) == ["Ada"]
    assert game.get_markers(token_id) == [""]


def test_selection_without_any_character_is_rejected(game):
    with pytest.raises(RequestRejectedError, match="no name and represents no character"):
        game.run_command("/morale", selected=[game.add_token(""), "-drawing"])


def test_bare_command_says_why_selection_is_unavailable(game):
    request = {"snapshot": None, "journal": [], "selected_token_ids": None}
    with pytest.raises(RequestRejectedError, match="cannot read which tokens are selected"):
        game.client.request("sync_tokens", command="/morale dc=12", **request)
    assert "writes" not in game.client.request("sync_tokens", command="/morale Ada", **request)


def test_sync_writes_nothing_while_nothing_changes(game):
    game.add_tokens("Beastman", 2)
    game.sync_tokens()
    assert game.client.documents == {}
    game.run_command("/morale Beastman", [5, 5])
    game.time += 1
    assert "writes" not in game.client.request("sync_tokens", **game.create_request())


def test_npc_from_format_1_becomes_first_token_of_its_mob():
    game = Roll20Game(RpcClient(documents=read_fixture_documents(), has_read_only_sheets=True))
    game.add_sheet("Lurker", sheet_id="-N9")
    token_ids = game.add_tokens("-N9", 3, name="Lurker")
    assert len(game.list_targets("Lurker")) == 3
    assert list_fleeing(game, *token_ids) == [True, False, False]
    # The GM had hidden it.
    assert game.get_markers(*token_ids) == [""] * 3
    assert game.run_command("/morale Lurker")["open"] is None
