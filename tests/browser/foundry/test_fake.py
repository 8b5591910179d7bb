"""The fake reproduces Foundry's pitfalls, so that a test can fail as it would in real Foundry."""

import json

import pytest
from playwright.sync_api import Error, expect

from tests.fakes.foundry import (
    create_journal_entry,
    create_npc,
    create_player,
    create_risus_character,
    create_token,
    create_tokens,
)

PROBE_MANIFEST = {"id": "probe", "socket": True, "esmodules": ["main.js"]}
PROBE_SCRIPT = """
globalThis.events = [];
for (const hook of ["init", "i18nInit", "setup", "ready", "updateActor", "updateToken",
  "createActiveEffect", "updateWorldTime", "userConnected"]) {
  Hooks.on(hook, () => events.push(hook));
}
Hooks.on("ready", () => game.socket.on("module.probe", (...args) => events.push(args)));
Hooks.on("chatMessage", async (_, text) => { events.push(text); return false; });
"""
PROBE_MODULE = {
    "module.json": json.dumps(PROBE_MANIFEST).encode(),
    "main.js": PROBE_SCRIPT.encode(),
}
EFFECT = {"_id": "a" * 16, "name": "Afraid", "img": "icons/svg/a.svg", "statuses": ["fear"]}


def pop_events(client):
    """Return and clear the events that the probe module has recorded."""
    return client.run_script("return events.splice(0)")


@pytest.mark.parametrize("generation", [13, 14])
def test_documents_merge_inherit_and_render_as_in_foundry(start_bare_world, generation):
    world = start_bare_world(
        generation=generation,
        modules=[PROBE_MODULE],
        actors=[create_player("Ada", per=13), create_npc("Rat")],
        tokens=[create_token("Ada"), *create_tokens("Rat", 2)],
    )
    gm = world.log_in("gm")
    assert pop_events(gm) == ["init", "i18nInit", "setup", "ready"]
    assert gm.run_script("return getActor('Ada').system.saves.wil.value") == "+1"

    for value in [{"a": 1, "list": [1, 2]}, {"b.c": 2, "list": [3]}, {"a": 1}]:
        gm.run_script("await getActor('Ada').setFlag('probe', 'x', arg)", value)
    assert world.get_actor("Ada")["flags"]["probe"]["x"] == {"a": 1, "b": {"c": 2}, "list": [3]}
    assert len(world.write_requests) == 2
    with pytest.raises(Error, match="does not exist"):
        gm.run_script("await Actor.updateDocuments([{ _id: 'gone', name: 'X' }])")

    pop_events(gm)
    gm.run_script("await getActor('Ada').update({ effects: [arg] })", EFFECT)
    assert gm.get_token_icons("Ada") == {13: ["Afraid"], 14: []}[generation]
    gm.run_script(
        "await getToken('Rat 1').update({ delta: { effects: [arg] } })", {**EFFECT, "showIcon": 2}
    )
    assert pop_events(gm) == ["updateActor", "updateToken"]
    assert gm.get_token_icons("Rat 1") == []
    gm.run_script("getToken('Rat 1').object.renderFlags.set({ redrawEffects: true })")
    assert (gm.get_token_icons("Rat 1"), gm.get_token_icons("Rat 2")) == (["Afraid"], [])

    gm.run_script("await getActor('Rat').toggleStatusEffect('dead')")
    gm.run_script("await getActor('Rat 2').toggleStatusEffect('dead')")
    gm.run_script("await getActor('Rat 2').update({ 'system.attributes.hp.value': 3 })")
    gm.reload_page()
    assert (gm.get_token_icons("Rat 1"), gm.get_token_icons("Rat 2")) == (["Afraid", "dead"], [])
    script = "return fromUuidSync(arg).system.attributes.hp.value"
    uuids = [world.get_actor_uuid(name) for name in ["Rat", "Rat 1", "Rat 2"]]
    assert [gm.run_script(script, uuid) for uuid in uuids] == [8, 8, 3]


def test_server_relays_messages_enforces_permissions_and_injects_faults(start_bare_world):
    world = start_bare_world(
        modules=[PROBE_MODULE, "dice-so-nice"], actors=[create_player("Ada", owner="bob")]
    )
    gm, alice = world.log_in("gm"), world.log_in("alice")
    pop_events(gm)
    pop_events(alice)
    alice.run_script("game.socket.emit('module.probe', { user: 'gm' })")
    assert (pop_events(gm), pop_events(alice)) == ([[{"user": "gm"}, alice.user_id]], [])
    with pytest.raises(Error, match="lacks permission"):
        alice.run_script("await getActor('Ada').update({ name: 'Mine' })")

    gm.run_script(
        "await ChatMessage.create({ content: 'a<script>b</script>', whisper: [game.user.id] })"
    )
    content = alice.run_script("return game.messages.contents[0].content")
    assert (content, alice.chat_messages.count()) == ("a", 0)
    gm.run_script("await new Roll('1d7[Ada] + 2d6').toMessage({ whisper: [game.user.id] })")
    assert "privately rolled" in alice.get_visible_text()
    assert (len(gm.get_animated_rolls()), alice.get_animated_rolls(), len(alice.get_sounds())) == (
        1,
        [],
        1,
    )

    world.fail_write("Setting")
    with pytest.raises(Error, match="write failed"):
        gm.run_script("await game.time.advance(60)")
    fault = world.hold_write("Setting")
    gm.run_script("game.time.advance(60)")
    assert alice.run_script("return game.time.worldTime") == 0
    fault.release_write()
    gm.close_page()
    assert alice.run_script("return [game.time.worldTime, game.users.activeGM]") == [60, None]


@pytest.mark.parametrize(
    ("generation", "expected_text"), [(13, "/x a<b"), (14, "<p>/x a&lt;b</p>")]
)
def test_chat_journal_and_manual_dice_work_on_nondefault_server(
    start_bare_world, generation, expected_text
):
    world = start_bare_world(
        generation=generation,
        system="risus",
        modules=[PROBE_MODULE],
        actors=[create_risus_character("Ann", {"Sleuth": 4})],
        journal=[create_journal_entry("Idol", "<p>[[/x dc=13]] [[1d1]]</p>")],
        shared_http_server=None,
        route_prefix="/vtt/",
        is_cross_origin=True,
        is_secure_context=False,
        has_manual_dice=True,
    )
    gm = world.log_in("gm")
    assert not gm.run_script("return isSecureContext")
    gm.send_chat("/x a<b")
    assert pop_events(gm)[-1] == expected_text
    assert gm.get_notifications("error") == ["/x is not a valid chat message command."]
    expect(gm.open_journal("Idol")).to_contain_text("[[/x dc=13]] 1")
    expect(gm.open_sheet("Ann")).to_contain_text("Sleuth (4)")
    gm.send_chat("/r 1d20")
    gm.enter_dice(17)
    expect(gm.chat_messages).to_contain_text("17")
