"""What Roll20's chat shows of a command, and to whom."""

import json

import pytest

from py_rules.i18n.formatter import format_message
from tests.support.roll20_chat import format_rows, list_buttons
from tests.support.rpc_client import RequestRejectedError, RpcClient
from tests.support.tables import create_dcc_text, create_risus_text, create_stat_line

WAITING_HINT = "You can also type /unnerved answer"


@pytest.fixture
def client():
    return RpcClient(
        create_dcc_text("Ada"),
        create_dcc_text("Ben"),
        create_stat_line("Lurker"),
        create_risus_text("Bo"),
        has_read_only_sheets=True,
    )


def get_report(client, command, dice=None):
    return client.run_command(command, dice, include_chat_report=True)["chat_report"]


def list_messages(client, command, dice=None):
    return get_report(client, command, dice)["messages"]


def summarize_message(message):
    """Return the audience, the title and the row labels."""
    audience = "all" if message["is_public"] else "gm"
    labels = [format_message(row["label"]) for row in message["rows"]]
    return audience, format_message(message["title"]), labels


def summarize_command(client, command, dice=None):
    return list(map(summarize_message, list_messages(client, command, dice)))


def list_row_texts(message, label):
    [lines] = [lines for row_label, *lines in format_rows(message) if row_label == label]
    return lines


def test_report_is_absent_unless_requested(client):
    assert client.run_command("/morale Ada", [15])["chat_report"] is None


def test_open_check_is_one_public_message(client):
    [message] = list_messages(client, "/morale Ada Ben source=Ghouls", [15, 8])
    assert summarize_message(message) == ("all", "Morale check", ["Ben", "Ada"])
    assert list(map(format_message, message["facts"])) == ["Ghouls", "DC 11"]


def test_row_has_one_fact_per_line_and_dice_only_if_penalized(client):
    [message] = list_messages(client, "/morale Ada Ben", [15, 8])
    assert list_row_texts(message, "Ada") == ["Holds (15)"]
    assert list_row_texts(message, "Ben") == [
        "Afraid (8)",
        "Should flee, but may stay at the penalty",
        "Actions and saves on d16",
    ]


def test_npc_dice_are_not_public(client):
    [message] = list_messages(client, "/morale Lurker", [15])
    assert message["is_public"]
    assert list_row_texts(message, "Lurker") == ["Holds (15)"]


def test_secret_check_is_only_whispered(client):
    summaries = summarize_command(client, "/morale Ada Ben secret", [15, 15])
    assert summaries == [("gm", "Morale check", ["Holds"])]


def test_hidden_character_appears_only_in_whisper(client):
    client.run_command("/unnerved set Lurker hidden=yes")
    public_message, whisper = list_messages(client, "/morale Ada Lurker", [15, 15])
    assert public_message["is_public"]
    assert "Lurker" not in json.dumps(public_message)
    assert summarize_message(whisper) == ("gm", "Morale check", ["Lurker"])


def test_request_shows_modifier_and_whispers_how_to_roll_the_rest(client):
    public_message, whisper = list_messages(client, "/morale Ada Lurker bonus=2 ask")
    assert format_rows(public_message) == [["Ada"], ["Lurker", "To roll"]]
    assert list_buttons(public_message) == [("Roll d20 +2", "/roll 1d20+2 U5.1 Ada")]
    assert format_message(public_message["rows"][0]["lines_without_rolls"]) == "Roll d20 +2"
    assert not whisper["is_public"]
    assert format_rows(whisper) == [["Note", WAITING_HINT]]
    assert list_buttons(whisper) == [("Roll for the rest", "/unnerved answer card=5")]


def test_hopeless_request_warns_only_gm(client):
    public_message, whisper = list_messages(client, "/morale Ada dc=30 ask")
    assert "opeless" not in json.dumps(public_message)
    assert list_row_texts(whisper, "Ada")[1].startswith("Hopeless")


def test_answer_posts_only_its_row_under_original_title(client):
    client.run_command("/morale Ada Ben ask")
    summaries = summarize_command(client, "/unnerved answer Ada", [15])
    assert summaries == [("all", "Morale check", ["Ada"])]


def test_amendment_posts_only_changed_row_as_update(client):
    client.run_command("/morale Ada Ben", [8, 8])
    summaries = summarize_command(client, "/morale burn Ada 3")
    assert summaries == [("all", "Morale check (updated)", ["Ada"])]


def test_amendment_is_compared_with_stored_card_after_reload(client):
    client.run_command("/morale Ada Ben", [8, 8])
    summaries = summarize_command(client.copy(), "/morale burn Ada 3")
    assert summaries == [("all", "Morale check (updated)", ["Ada"])]


@pytest.mark.parametrize(("newer_card_count", "labels"), [(29, ["Ada"]), (30, ["Ben", "Ada"])])
def test_card_older_than_newest_thirty_is_posted_whole(client, newer_card_count, labels):
    client.run_command("/morale Ada Ben", [8, 8])
    for _ in range(newer_card_count):
        client.run_command("/unnerved time rounds=1")
    [(_, _, actual_labels)] = summarize_command(client, "/morale burn Ada 3")
    assert actual_labels == labels


def test_unchanged_result_is_acknowledged_to_gm(client):
    client.run_command("/morale Ada", [8])
    [message] = list_messages(client.copy(), "/morale reroll Ada", [8])
    assert summarize_message(message) == ("gm", "Unnerved", ["Note"])
    assert "same as before" in list_row_texts(message, "Note")[0]


@pytest.mark.parametrize(
    ("command", "dice", "labels"),
    [
        ("/morale Ada", [8], ["Ada", "To play"]),
        ("/morale Ada Ben", [8, 8], ["Ada", "Ben", "Afraid"]),
        ("/morale Ada Ben", [1, 4, 1, 8], ["Ada", "To play", "Ben", "Madness, Afraid"]),
    ],
)
def test_cue_is_posted_for_single_row_or_madness(client, command, dice, labels):
    assert summarize_command(client, command, dice) == [("all", "Morale check", labels)]


def test_unchanged_cue_is_not_repeated(client):
    summaries = summarize_command(client, "/sanity Bo tn=30 contest=rounds", [1, 1, 1])
    assert summaries == [("gm", "Sanity check", ["Bo", "To play", "Note"])]
    summaries = summarize_command(client, "/sanity settle Bo", [1, 6, 6, 6])
    assert summaries == [("gm", "Sanity check (updated)", ["Bo"])]


def test_result_on_new_card_is_not_repeated_on_older_card(client):
    client.run_command("/sanity Bo tn=30 contest=rounds", [1, 1, 1])
    response = client.run_command(
        "/sanity Bo tn=3", [1, 6, 6, 6, 6, 6, 6], include_chat_report=True
    )
    assert len(response["cards"]) == 2
    [message] = response["chat_report"]["messages"]
    assert list_row_texts(message, "Bo") == ["Holds (18)"]


def test_undo_posts_restored_dice_to_each_audience(client):
    client.run_command("/unnerved set Lurker hidden=yes")
    client.run_command("/morale Ada Lurker", [8, 15])
    public_message, whisper = list_messages(client, "/unnerved undo")
    assert summarize_message(public_message) == ("all", "Undone: Morale check", ["Ada"])
    assert list_row_texts(public_message, "Ada") == ["Actions and saves on d20"]
    assert summarize_message(whisper) == ("gm", "Undone: Morale check", ["Lurker"])


def test_card_without_rows_is_whispered_as_title(client):
    summaries = summarize_command(client, "/sanity event name=Moths tn=9")
    assert summaries == [("gm", "Sanity event", [])]


def test_undo_without_rows_is_whispered_as_title(client):
    client.run_command("/sanity event name=Moths tn=9")
    summaries = summarize_command(client, "/unnerved undo")
    assert summaries == [("gm", "Undone: Sanity event: Moths, TN 9", [])]


def test_requests_command_posts_waiting_card_again(client):
    original_messages = list_messages(client, "/morale Ada Ben ask")
    assert list_messages(client, "/unnerved requests") == original_messages


def test_rows_past_thirty_are_counted():
    client = RpcClient(*(create_dcc_text(f"Peasant {number}") for number in range(32)))
    [message] = list_messages(client, "/morale party dc=40 once", [15])
    rows = format_rows(message)
    assert sum(label.startswith("Peasant") for label, *_ in rows) == 30
    assert rows[30] == ["2 more", "Afraid: 2"]


def test_request_lists_every_player_character():
    client = RpcClient(*(create_dcc_text(f"Peasant {number}") for number in range(32)))
    assert len(list_buttons(list_messages(client, "/morale party ask")[0])) == 32


def test_names_past_thirty_are_counted():
    client = RpcClient(create_stat_line("Orcs (32)"))
    [message] = list_messages(client, "/morale Orcs once", [15])
    assert list_row_texts(message, "Holds")[0].endswith("Orcs#30 (15), 2 more")
    [message] = list_messages(client, "/unnerved undo")
    assert list_row_texts(message, "Undone")[0].endswith("Orcs#30, 2 more")


def test_party_check_is_worst_first_with_passes_on_one_line():
    client = RpcClient(*map(create_dcc_text, ["Ada", "Ben", "Cal", "Dee", "Eve"]))
    [message] = list_messages(client, "/morale party", [15, 8, 16, 9, 17])
    assert format_rows(message) == [
        ["Ben", "Afraid (8)", "Actions and saves on d16"],
        ["Dee", "Afraid (9)", "Actions and saves on d16"],
        ["Holds", "Ada (15), Cal (16), Eve (17)"],
        ["Afraid", "Should flee, but may stay at the penalty"],
    ]


def test_madness_omits_its_dice_and_unaffected_rolls(client):
    [message] = list_messages(client, "/madness add Ada kind=paranoia", [1])
    assert list_row_texts(message, "Ada") == [
        "Madness",
        "Paranoia: −1d to Will; for 1 day",
        "Playing it well earns 1 Luck",
        "Will on d16",
    ]


def test_luck_offer_is_whispered_with_working_buttons(client):
    client.run_command("/madness add Ada kind=paranoia", [1])
    public_message, whisper = list_messages(client, "/unnerved time days=8")
    assert format_rows(public_message) == [
        ["Ada", "Wore off", "Paranoia", "Actions and saves on d20"]
    ]
    assert list_buttons(public_message) == []
    assert list_row_texts(whisper, "Ada") == ["Luck on offer"]
    commands = dict(list_buttons(whisper))
    assert list(commands) == ["Give 1 Luck", "No Luck"]
    assert "+1 Luck" in list_row_texts(list_messages(client, commands["Give 1 Luck"])[0], "Ada")


@pytest.mark.parametrize(("name", "is_public"), [("Ada", True), ("Lurker", False)])
def test_undoing_time_says_that_madness_is_back(client, name, is_public):
    client.run_command(f"/madness add {name} kind=paranoia", [1])
    client.run_command("/unnerved time days=8")
    [message] = list_messages(client, "/unnerved undo")
    assert message["is_public"] == is_public
    assert format_rows(message) == [[name, "Back again: Paranoia", "Will on d16"]]


def test_secret_party_check_whispers_each_cue_with_a_button(client):
    [whisper] = list_messages(client, "/morale Ada Ben Lurker secret", [5, 5, 5])
    cue_rows = [row for row in whisper["rows"] if format_message(row["label"]) == "To play"]
    assert [row["buttons"][0]["command"] for row in cue_rows] == [
        "/unnerved cue @c1",
        "/unnerved cue @c2",
    ]
    assert all([row["buttons"][0]["text"]] == row["lines"] for row in cue_rows)


@pytest.mark.parametrize("mode", ["open", "secret"])
def test_insanity_from_interrupted_contest_is_reported_beside_new_loss(client, mode):
    client.run_command(f"/sanity mode {mode}")
    client.run_command("/sanity Bo tn=30 contest=rounds", [1, 1, 1])
    lost_contest = [6, 1, 1, 1, 6, 1, 1, 6, 1]
    messages = list_messages(client, "/sanity lose Bo 1", lost_contest)
    assert {message["is_public"] for message in messages} == {mode == "open"}
    assert "Temporarily insane (3)" in [list_row_texts(message, "Bo")[0] for message in messages]


def test_secret_checks_cues_omit_its_source(client):
    for dice in ([5, 5], [6, 6], [7, 7]):
        [whisper] = list_messages(client, "/morale Ada Ben secret source=Mimic", dice)
        texts = [
            button["text"]
            for row in whisper["rows"]
            for button in row.get("buttons", ())
            if "text" in button
        ]
        assert len(texts) == 2
        assert "Mimic" not in json.dumps(texts)


def test_prompt_and_safety_list_equal_rows_together(client):
    client.run_command("/morale Ada Ben every=round", [5, 6])
    _, prompt = list_messages(client, "/unnerved time rounds=1")
    assert list_row_texts(prompt, "To roll") == ["Ada, Ben", "d16 +0, 38% to pass"]
    [message] = list_messages(client, "/fear safe Ada Ben")
    assert format_rows(message) == [["Safe", "Ada, Ben", "Actions and saves on d20"]]


def test_several_losses_count_their_contests(client):
    won_contest, lost_contest = [1, 6, 6, 6], [6, 6, 1, 1, 1, 6, 6, 1, 1, 6, 6, 1]
    [message] = list_messages(client, "/sanity lose Bo 4", [*won_contest, *lost_contest])
    assert list_row_texts(message, "Bo")[1:3] == [
        "Loses 4: Tally 8 of 12",
        "Inner contests: 1 won, 1 lost",
    ]


def test_contest_round_shows_only_totals(client):
    client.run_command("/sanity lose Bo 1 contest=rounds")
    [message] = list_messages(client, "/sanity round Bo", [6, 1, 1, 1])
    assert "Round lost, 3 to 6" in list_row_texts(message, "Bo")


def test_prompt_is_whispered_with_buttons_that_ask_the_players(client):
    client.run_command("/morale Ada every=day", [15])
    commands = dict(list_buttons(list_messages(client, "/unnerved time days=1")[-1]))
    assert list(commands) == ["Roll for all", "Ask the players", "Dismiss"]
    public_message, whisper = list_messages(client, commands["Ask the players"])
    assert [label for label, _ in list_buttons(public_message)] == ["Roll d20 +0"]
    assert [label for label, _ in list_buttons(whisper)] == ["Roll for the rest"]


def test_help_opens_results_instead_of_posting(client):
    assert get_report(client, "/unnerved help") == {"messages": [], "should_show_results": True}


def test_cue_command_posts_no_card(client):
    report = get_report(client, "/unnerved cue Ada text=Run")
    assert report == {"messages": [], "should_show_results": False}


@pytest.mark.parametrize("operation", ["import_characters", "sync_sheets"])
def test_reading_sheets_posts_nothing(client, operation):
    texts = [{"text": create_dcc_text("Cal")}]
    response = client.request(operation, texts=texts, include_chat_report=True)
    assert response["chat_report"]["messages"] == []


def test_card_messages_contain_every_row_of_amended_card(client):
    client.run_command("/unnerved set Lurker hidden=yes")
    [card] = client.run_command("/morale Ada Ben Lurker", [8, 15, 15])["cards"]
    client.run_command("/morale burn Ada 3")
    messages = client.request("get_card_chat_messages", id=card["gm"]["id"])["messages"]
    assert list(map(summarize_message, messages)) == [
        ("all", "Morale check", ["Ada", "Ben"]),
        ("gm", "Morale check", ["Lurker"]),
    ]


def test_card_messages_of_unknown_card_are_rejected(client):
    with pytest.raises(RequestRejectedError, match="999"):
        client.request("get_card_chat_messages", id=999)


def get_public_text(messages):
    return json.dumps([message for message in messages if message["is_public"]])


def test_immunity_reason_is_only_whispered(client):
    client.run_command("/unnerved set Ada immune=doppelganger")
    public_message, whisper = list_messages(client, "/morale Ada Ben", [15])
    assert list_row_texts(public_message, "Ada")[0] == "Immune"
    assert "doppelganger" not in json.dumps(public_message)
    assert list_row_texts(whisper, "Ada")[0] == "Immune: doppelganger"


def test_secret_source_is_absent_from_later_public_messages(client):
    client.run_command("/morale Ada Ben source=Doppelganger secret", [5, 15])
    steps = [("/morale Ada", [5]), ("/fear safe Ada Ben", None), ("/unnerved undo", None)]
    for command, dice in steps:
        public_text = get_public_text(list_messages(client, command, dice))
        assert "Ada" in public_text
        assert "Doppelganger" not in public_text


def test_revealed_card_posts_only_newly_visible_rows(client):
    client.run_command("/unnerved set Lurker hidden=yes")
    [card] = client.run_command("/morale Ada Lurker secret", [15, 15])["cards"]
    command = f"/unnerved reveal card={card['gm']['id']}"
    assert summarize_command(client, command) == [("all", "Morale check", ["Ada"])]
    assert summarize_command(client, f"{command} hidden") == [("all", "Morale check", ["Lurker"])]
    assert get_public_text(list_messages(client, "/unnerved undo")) == "[]"


def test_revealed_source_is_posted_publicly(client):
    client.run_command("/morale Ada source=Doppelganger secret", [5])
    [message] = list_messages(client, "/fear reveal source=Doppelganger")
    assert message["is_public"]
    assert "It was Doppelganger" in list_row_texts(message, "Ada")


def test_refreshed_card_is_not_posted(client):
    client.run_command("/morale Ada source=Ghouls", [8])
    response = client.run_command("/fear safe Ada", include_chat_report=True)
    assert sorted(card["is_refreshed"] for card in response["cards"]) == [False, True]
    messages = response["chat_report"]["messages"]
    assert list(map(summarize_message, messages)) == [("all", "Safety", ["Ada"])]


def test_hidden_amendment_of_old_card_posts_nothing_publicly(client):
    client.run_command("/unnerved set Lurker hidden=yes")
    client.run_command("/morale Ada Lurker", [15, 8])
    for _ in range(30):
        client.run_command("/unnerved time rounds=1")
    summaries = summarize_command(client, "/morale reroll Lurker", [15])
    assert summaries == [("gm", "Morale check", ["Lurker"])]


def test_prompt_with_several_due_checks_gives_the_command_that_rolls_all(client):
    client.run_command("/morale Ada every=day source=Coffin", [15])
    count_note, hint = list_row_texts(list_messages(client, "/unnerved time days=3")[-1], "Note")
    assert count_note == "3 checks are due."
    [message] = list_messages(client, hint[hint.index("/") :], [15, 16, 17])
    assert summarize_message(message)[2] == ["Ada"]


def test_death_of_employer_whispers_the_question(client):
    client.run_command("/unnerved set Ben employer=Ada")
    messages = list_messages(client, "/unnerved set Ada dead=yes")
    [question] = [item for item in messages if item["title"]["key"] == "title.whoEmploys"]
    assert not question["is_public"]
    assert "employer=NAME" in list_row_texts(question, "Note")[-1]


def test_end_of_session_whispers_open_offers_and_shows_the_recap(client):
    client.run_command("/madness add Ada kind=paranoia", [1])
    client.run_command("/unnerved time days=8")
    report = get_report(client, "/unnerved session")
    assert report["should_show_results"]
    [message] = report["messages"]
    assert not message["is_public"]
    assert "/madness embrace" in list_row_texts(message, "Note")[-1]
