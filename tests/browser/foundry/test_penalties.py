"""A penalty changes the die that DCC rolls, on every roll path, in both versions of DCC."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.foundry.helpers import GENERATIONS, run_command
from tests.fakes.foundry import create_item, create_npc, create_player, create_token, create_tokens

ITEMS = [
    create_item("Sword", "weapon", damage="1d6"),
    create_item("Flail", "weapon", damage="1d6", config={"actionDieOverride": "1d14"}),
    create_item("Keen", "weapon", damage="1d6", critRange=15),
    create_item("Dagger", "weapon", damage="1d6", critRange=16, twoWeaponPrimary=True),
    create_item("Lore", "skill", ability="int"),
    create_item("Sleep", "spell", config={"inheritActionDie": True}),
    create_item(
        "Ward",
        "spell",
        config={"inheritActionDie": False, "castingMode": "generic"},
        spellCheck={"die": "1d12"},
    ),
    create_item("Track", "skill", die="1d10", config={"useDie": True}),
    create_item("Guess", "skill", die="1d2", config={"useDie": True}),
]
LAY_ON_HANDS = {"skills": {"layOnHands": {"value": "+0", "useDisapprovalRange": True}}}
# For each roll path: the JavaScript call, its die without a penalty, and its die at -1d.
ROLL_PATHS = {
    "ability": ("actor.rollAbilityCheck('str', options)", 20, 16),
    "Luck with its modifier": ("actor.rollAbilityCheck('lck', options)", 20, 16),
    "Luck, rolled under": (
        "actor.rollAbilityCheck('lck', { ...options, rollUnder: true })",
        20,
        20,
    ),
    "Fortitude": ("actor.rollSavingThrow('frt', options)", 20, 16),
    "Reflex": ("actor.rollSavingThrow('ref', options)", 20, 16),
    "Will": ("actor.rollSavingThrow('wil', options)", 20, 16),
    "skill with its own die": ("actor.rollSkillCheck('Track', options)", 10, 8),
    "skill below the chain": ("actor.rollSkillCheck('Guess', options)", 2, 2),
    "attack": ("actor.rollWeaponAttack(getItem('Sword').id, options)", 20, 16),
    "attack with its own die": ("actor.rollWeaponAttack(getItem('Flail').id, options)", 14, 12),
    "spell": ("getItem('Sleep').rollSpellCheck('int', options)", 20, 16),
    "spell with its own die": ("getItem('Ward').rollSpellCheck('int', options)", 12, 10),
    "spell by name": ("actor.rollSpellCheck({ ...options, spell: 'Ward' })", 12, 10),
    "spell that loads a table": ("actor.rollSpellCheck({ ...options, spell: 'Sleep' })", 20, 16),
    "bare spell check": ("actor.rollSpellCheck(options)", 20, 16),
    "initiative": ("actor.getInitiativeRoll().evaluate()", 20, 20),
}
PLAYER_ROLL_PATHS = {
    **ROLL_PATHS,
    "built-in skill": ("actor.rollSkillCheck('detectSecretDoors', options)", 20, 16),
    "lay on hands": ("actor.rollSkillCheck('layOnHands', options)", 20, 16),
}
ROLL_SCRIPT = """
const actor = getActor(arg.actorName);
const getItem = (name) => actor.items.getName(name);
const rollsByPath = {};
let dialogCount;
const hookId = Hooks.on("renderRollModifierDialog", (_, form) => {
  dialogCount++;
  setTimeout(() => form.querySelector("[type=submit]").click());
});
for (const [path, call] of Object.entries(arg.calls)) {
  const options = { showModifierDialog: arg.showModifierDialog };
  dialogCount = 0;
  fake.rolls.length = 0;
  // DCC 0.66 does not await a spell that it delegates to the item, so await the roll too.
  const completion = Promise.all([fake.waitForRoll(), eval(call)]);
  const [roll] = await fake.awaitWithTimeout(completion, `the roll path "${path}"`);
  rollsByPath[path] = { faces: roll.dice[0].faces, dialogCount };
}
Hooks.off("renderRollModifierDialog", hookId);
return rollsByPath;
"""
MESSAGE_SCRIPT = """
const actor = getActor("Ada");
const getItem = (name) => actor.items.getName(name);
const options = { showModifierDialog: arg.showModifierDialog };
const hookId = Hooks.on("renderRollModifierDialog", (_, form) =>
  setTimeout(() => form.querySelector("[type=submit]").click()));
const creation = new Promise((resolve) => Hooks.once("createChatMessage", resolve));
fake.scriptedFaces.push(arg.face, 1);
await eval(arg.call);
const message = await fake.awaitWithTimeout(creation, "the roll's message");
fake.scriptedFaces.length = 0;
Hooks.off("renderRollModifierDialog", hookId);
const formulaElements = (await message.renderHTML()).querySelectorAll(".dice-formula");
return {
  isCritical: Boolean(message.flags.dcc.isCrit),
  formulas: message.rolls.map((roll) => roll.formula),
  displayedFormulas: Array.from(formulaElements, (element) => element.textContent),
};
"""
MISSED_PENALTY_WARNING = "without their fear or madness penalty"


def roll_paths(client, actor_name, paths, show_dialog=0):
    """Return `faces` and `dialogCount` for each of `paths`. DCC passes `show_dialog` as 0 or 1."""
    calls = {path: call for path, (call, *_) in paths.items()}
    arg = {"actorName": actor_name, "calls": calls, "showModifierDialog": show_dialog}
    return client.run_script(ROLL_SCRIPT, arg)


def select_field(rolls, key):
    return {path: roll[key] for path, roll in rolls.items()}


def roll_and_get_faces(client, actor_name, *path_names):
    rolls = roll_paths(client, actor_name, {path: PLAYER_ROLL_PATHS[path] for path in path_names})
    return [rolls[path]["faces"] for path in path_names]


def roll_and_get_message(client, call, face, show_dialog=0):
    """Make Ada roll `face` with the JavaScript `call`, and describe the chat message."""
    arg = {"call": call, "face": face, "showModifierDialog": show_dialog}
    return client.run_script(MESSAGE_SCRIPT, arg)


def wait_for_roll_faces(client, roll_count):
    """Wait for `roll_count` rolls on `client`, and return the face count of each first die."""
    client.world.wait_until(lambda: len(client.get_rolls()) >= roll_count)
    return [roll["dice"][0]["faces"] for roll in client.get_rolls()]


def set_action_die(gm, die):
    changes = {"system.config.actionDice": die, "system.attributes.actionDice.value": die}
    gm.run_script("await getActor('Ada').update(arg)", changes)


def frighten_rat(gm):
    run_command(gm, '/fear corner "Rat 1"')
    run_command(gm, '/morale "Rat 1"', 2)


def start_world_with_gm(start_world, ada_options=None, **options):
    actors = [
        create_player(
            "Ada", owner="alice", items=ITEMS, system=LAY_ON_HANDS, **(ada_options or {})
        ),
        create_npc("Rat", items=ITEMS),
    ]
    world = start_world(
        actors=actors, tokens=[create_token("Ada"), *create_tokens("Rat", 2)], **options
    )
    return world, world.log_in("gm")


@pytest.mark.parametrize(("generation", "modules"), [(13, []), (14, []), (14, ["lib-wrapper"])])
def test_every_roll_path_steps_its_die(start_world, generation, modules):
    world, gm = start_world_with_gm(start_world, generation=generation, modules=modules)
    alice = world.log_in("alice")
    rollers = [(alice, "Ada", PLAYER_ROLL_PATHS), (gm, "Rat 1", ROLL_PATHS)]
    cases = [(*roller, show_dialog) for roller in rollers for show_dialog in (0, 1)]
    baseline_rolls = [roll_paths(*case) for case in cases]
    run_command(gm, "/morale Ada", 2)
    frighten_rat(gm)

    for case, baseline in zip(cases, baseline_rolls, strict=True):
        paths, penalized = case[2], roll_paths(*case)
        assert select_field(baseline, "faces") == {path: die for path, (_, die, _) in paths.items()}
        assert select_field(penalized, "faces") == {
            path: die for path, (_, _, die) in paths.items()
        }
        assert select_field(penalized, "dialogCount") == select_field(baseline, "dialogCount")
    assert roll_and_get_faces(gm, "Rat 2", "Will", "attack") == [20, 20]
    assert gm.run_script("return globalThis.libWrapper?.registrations.length") == (
        14 if modules else None
    )
    assert MISSED_PENALTY_WARNING not in gm.get_visible_text()


@pytest.mark.parametrize(("generation", "ability_die"), [(13, 20), (14, 16)])
def test_penalty_steps_dialog_and_base_dice_accumulates_to_d3_and_ends_on_safety(
    start_world, generation, ability_die
):
    _, gm = start_world_with_gm(start_world, generation=generation)
    run_command(gm, "/morale Ada", 2)
    gm.open_sheet("Ada").locator('[data-ability="str"] .rollable').click(modifiers=["Control"])
    dialog = gm.page.locator(".roll-modifier")
    expect(dialog.locator('[name="term-0"]')).to_have_value("1d16")
    # The open dialog neither blocks nor penalizes another actor's roll.
    gm.run_script("await getActor('Rat 1').rollSavingThrow('wil')")
    dialog.get_by_text("Untrained").click()
    dialog.locator('[type="submit"]').click()
    assert wait_for_roll_faces(gm, 2) == [20, 8]
    gm.run_script("await getActor('Ada').sheet.close()")

    set_action_die(gm, "1d24")
    assert roll_and_get_faces(gm, "Ada", "ability", "attack", "Will") == [ability_die, 20, 16]
    set_action_die(gm, "1d20")

    for _ in range(6):
        run_command(gm, "/morale Ada", 2)
    assert roll_and_get_faces(gm, "Ada", "Will", "attack", "skill with its own die") == [6, 6, 3]
    run_command(gm, "/fear safe Ada")
    assert roll_and_get_faces(gm, "Ada", "Will", "attack", "skill with its own die") == [20, 20, 10]

    # A natural 1, then twitches for 3 days: -1d on action dice and Reflex alone.
    run_command(gm, "/morale Ada", 1, 6, 3)
    run_command(gm, "/fear safe Ada")
    faces = roll_and_get_faces(gm, "Ada", "attack", "Reflex", "Fortitude", "Will")
    assert faces == [16, 16, 20, 20]


@pytest.mark.parametrize("generation", GENERATIONS)
def test_penalty_changes_only_die_in_message_and_prevents_ordinary_criticals(
    start_world, generation
):
    _, gm = start_world_with_gm(start_world, {"int": 16}, generation=generation)
    attack, spell, skill = (
        PLAYER_ROLL_PATHS[path][0] for path in ["attack", "bare spell check", "lay on hands"]
    )
    # The fake models the critical of a spell check only for DCC 0.70.
    calls = [attack, spell, skill] if generation == 14 else [attack]

    def list_criticals(face):
        return [
            roll_and_get_message(gm, call, face, show_dialog)["isCritical"]
            for call in calls
            for show_dialog in (0, 1)
        ]

    def list_messages():
        checks = ["actor.rollSkillCheck('Lore', options)", "actor.rollAbilityCheck('int', options)"]
        return [roll_and_get_message(gm, call, 5) for call in [*checks, attack]]

    baseline = list_messages()
    assert baseline[1]["formulas"] == baseline[1]["displayedFormulas"] == ["1d20 + 2"]
    assert all(list_criticals(20))

    run_command(gm, "/morale Ada", 2)
    assert json.dumps(list_messages()) == json.dumps(baseline).replace("d20", "d16")
    assert not any(list_criticals(16))
    assert not roll_and_get_message(gm, attack.replace("Sword", "Keen"), 16)["isCritical"]
    assert roll_and_get_message(gm, attack.replace("Sword", "Dagger"), 16)["isCritical"]
    backstab = attack.replace("options", "{ backstab: true }")
    assert roll_and_get_message(gm, backstab, 2)["isCritical"]

    gm.run_script("await game.settings.set('unnerved', 'topFaceCriticals', true)")
    assert all(list_criticals(16))
    assert not any(list_criticals(15))


def test_concurrent_and_waiting_spells_keep_their_penalties_from_other_rolls(start_world):
    _, gm = start_world_with_gm(start_world)
    run_command(gm, "/morale Ada", 2)
    script = """const cast = (name) => getActor(name).rollSpellCheck({ spell: "Sleep" });
        const rolls = await Promise.all([
          cast("Rat 1"), cast("Ada"), getActor("Rat 2").rollSavingThrow("wil"), cast("Rat 2"),
        ]);
        return rolls.map((roll) => roll.dice[0].faces)"""
    assert gm.run_script(script) == [20, 16, 20, 20]

    script = """const { promise, resolve } = Promise.withResolvers();
        fake.tableLoad = promise;
        const spellRoll = getActor("Ada").rollSpellCheck({ spell: "Sleep" });
        await new Promise((resolve) => setTimeout(resolve));
        const typedRoll = await new Roll("1d20").evaluate();
        resolve();
        return [typedRoll, await spellRoll].map((roll) => roll.dice[0].faces)"""
    assert gm.run_script(script) == [20, 16]


def test_dcc_morale_grapple_and_stay_mounted_rolls_are_stepped(start_world):
    world, gm = start_world_with_gm(start_world)
    for _ in range(2):
        run_command(gm, "/morale Ada", 2)
    frighten_rat(gm)
    gm.run_script("await getActor('Rat 1').rollMoraleCheck()")
    for attacker_name in ("Ada", "Rat 2"):
        script = "getActor(arg).rollGrapple({ target: getToken('Rat 1').object })"
        gm.run_script(script, attacker_name)
        gm.run_script("await new Roll('1d20').evaluate()")
        gm.page.get_by_role("button", name="Grapple").click()
        expect(gm.page.get_by_role("button", name="Grapple")).to_have_count(0)
    gm.run_script(
        """const attributes = `data-action="rollStayMounted" data-actor-uuid="${arg}"`;
        const content = `<button type="button" ${attributes}>Stay mounted</button>`;
        await ChatMessage.create({ content, flags: { dcc: { mountSpooked: true } } })""",
        world.get_actor_uuid("Ada"),
    )
    gm.page.get_by_role("button", name="Stay mounted").click()
    assert wait_for_roll_faces(gm, 8) == [16, 20, 14, 16, 20, 20, 16, 14]
    assert MISSED_PENALTY_WARNING not in gm.get_visible_text()

    for _ in range(2):
        gm.run_script("""const speaker = ChatMessage.getSpeaker({ actor: getActor("Ada") });
            const flags = { dcc: { RollType: "Grapple" } };
            await new Roll("1d20").toMessage({ speaker, flags })""")
    assert gm.get_visible_text().count(MISSED_PENALTY_WARNING) == 1


def test_each_action_steps_and_spends_its_own_action_die(start_world):
    world, gm = start_world_with_gm(start_world, settings={"dcc.multipleActionDice": True})
    run_command(gm, "/morale Ada", 2)
    gm.start_combat("Ada")
    gm.run_script("await getActor('Ada').update({ 'system.config.actionDice': '1d20,1d16' })")
    reset_script = "await game.combat.combatant.setFlag('dcc', 'actionDice', { spent: [] })"
    spent_script = "return game.combat.combatant.flags.dcc.actionDice.spent"
    dialog = gm.page.locator(".roll-modifier")
    for allows_top_face in (False, True):
        gm.run_script(
            "await game.settings.set('unnerved', 'topFaceCriticals', arg)", allows_top_face
        )
        for path in ["attack", "ability", "built-in skill", "lay on hands", "bare spell check"]:
            gm.run_script(reset_script)
            assert roll_and_get_faces(gm, "Ada", path, "Will") == [16, 16], path
            assert gm.run_script(spent_script) == [True, False], path
            assert roll_and_get_faces(gm, "Ada", path) == [14], path

        gm.run_script(reset_script)
        gm.run_script("getActor('Ada').rollSkillCheck('layOnHands', { showModifierDialog: true })")
        dialog.get_by_text("1d14").click()
        dialog.locator('[type="submit"]').click()
        world.wait_until(lambda: gm.run_script(spent_script) == [False, True])


def test_direct_create_roll_by_penalized_player_warns_gm_once(start_world):
    world, gm = start_world_with_gm(start_world)
    alice = world.log_in("alice")
    # As on XCC's sheets, the message has no `rolls`.
    script = """const label = game.i18n.localize(arg.label);
        const term = { type: "Die", label, formula: arg.die };
        await (await game.dcc.DCCRoll.createRoll([term])).evaluate();
        const speaker = ChatMessage.getSpeaker({ actor: getActor("Ada") });
        await ChatMessage.create({ speaker, flags: { dcc: { RollType: "AllureCheck" } } })"""
    action_die = {"label": "DCC.ActionDie", "die": "1d20"}
    alice.run_script(script, action_die)
    run_command(gm, "/morale Ada", 2)
    alice.run_script(script, {"label": "XCC.Rewards.PercentileDie", "die": "1d100"})
    alice.run_script("await new Roll('1d20').toMessage({ speaker: { actor: getActor('Ada').id } })")
    assert MISSED_PENALTY_WARNING not in gm.get_visible_text()

    for _ in range(2):
        alice.run_script(script, action_die)
    assert world.wait_until(lambda: gm.get_visible_text().count(MISSED_PENALTY_WARNING)) == 1
    assert MISSED_PENALTY_WARNING not in alice.get_visible_text()


DCC_PATCHES = {
    "rolls later": """
        const original = prototype.rollSavingThrow;
        prototype.rollSavingThrow = async function (...args) {
          await null;
          return original.apply(this, args);
        };""",
    "renames the method": """
        prototype.rollSave = prototype.rollSavingThrow;
        prototype.rollSavingThrow = undefined;""",
}


@pytest.mark.parametrize("patch_name", DCC_PATCHES)
def test_roll_changed_by_dcc_update_still_happens_and_gm_is_warned_once(start_world, patch_name):
    script = f"""Hooks.once("init", () => {{
        const prototype = CONFIG.Actor.documentClass.prototype; {DCC_PATCHES[patch_name]} }});"""
    manifest = json.dumps({"id": "newer-dcc", "esmodules": ["main.js"]})
    patch_module = {"module.json": manifest.encode(), "main.js": script.encode()}
    world, gm = start_world_with_gm(start_world, modules=[patch_module])
    alice = world.log_in("alice")
    run_command(gm, "/morale Ada", 2)
    save_path = ("(actor.rollSave ?? actor.rollSavingThrow).call(actor, 'wil', options)",)
    rolls = roll_paths(alice, "Ada", {"first": save_path, "second": save_path})
    assert [(roll["faces"], roll["dialogCount"]) for roll in rolls.values()] == [(20, 0), (20, 0)]
    assert roll_and_get_faces(alice, "Ada", "attack") == [16]
    assert world.wait_until(lambda: gm.get_visible_text().count(MISSED_PENALTY_WARNING)) == 1
