/** DCC 0.70: checks, saves, skills and an actor's spells reach `createRoll` only for a dialog. */

import { formatSigned, getFaceCount } from "./dice.js";
import {
  getExtraActionDie,
  planActionDie,
  reconcilePlannedActionDie,
  spendPlannedActionDie,
} from "./module/action-dice-tracker.mjs";
import { createRoll, createTerms, DCCActor as LegacyActor, postRoll } from "./rolls-0.66.js";

const formatRoll = (die, bonus) => die + formatSigned(bonus);

/** The dialog receives its own options, and only its formula is kept. */
async function promptForFormula(actor, die, bonus) {
  const dialogRoll = await createRoll(createTerms(actor, die, bonus), { showModifierDialog: true });
  return dialogRoll?.formula;
}

/** Without a dialog, the roll is evaluated before the first `await`. */
async function rollCheck(actor, { die, bonus, dialogDie = die, dialogBonus = bonus }, options) {
  const formula = options.showModifierDialog
    ? await promptForFormula(actor, dialogDie, dialogBonus)
    : formatRoll(die, bonus);
  return formula && new Roll(formula).evaluate();
}

/** The check to stay mounted is not a method of the actor. Only this button rolls it. */
export function activateMountCard(message, html) {
  if (!message.flags.dcc?.mountSpooked) return;
  const button = html.querySelector('[data-action="rollStayMounted"]');
  button.addEventListener("click", async () => {
    const rider = await fromUuid(button.dataset.actorUuid);
    await postRoll(rider, new Roll("1d20").evaluate(), { RollType: "StayMounted" });
  });
}

export class DCCActor extends LegacyActor {
  /** A plain click rolls a d20, while the dialog starts from the action die. */
  async rollAbilityCheck(id, options = {}) {
    if (options.rollUnder) {
      const flags = { RollType: "AbilityCheckRollUnder", isAbilityCheck: true };
      return postRoll(this, await new Roll("1d20").evaluate(), flags);
    }
    const plan = planActionDie(this);
    const extraDie = getExtraActionDie(plan);
    const bonus = this.system.abilities[id].mod;
    const dice = { die: extraDie ?? "1d20", dialogDie: extraDie ?? this.actionDie };
    const roll = await rollCheck(this, { ...dice, bonus }, options);
    if (!roll) return;
    await spendPlannedActionDie(plan);
    return postRoll(this, roll, { RollType: "AbilityCheck", isAbilityCheck: true });
  }

  async rollSavingThrow(id, options = {}) {
    const check = { die: "1d20", bonus: this.system.saves[id].value };
    return postRoll(this, await rollCheck(this, check, options), { isSave: true, Save: id });
  }

  /** The dialog ignores an extra action die, and omits the ability of a skill with no value. */
  async rollSkillCheck(id, options = {}) {
    const skill = this.getSkill(id);
    if (skill.description) return ChatMessage.create({ content: skill.description });
    if (skill.useDisapprovalRange) return this.#rollSkillWithTable(skill, options);
    const plan = planActionDie(this);
    const dialogDie = skill.die || this.actionDie;
    const bonus = Number(skill.value ?? 0) + (this.system.abilities[skill.ability]?.mod ?? 0);
    const dialogBonus = skill.value === undefined ? 0 : bonus;
    const die = getExtraActionDie(plan) ?? dialogDie;
    const roll = await rollCheck(this, { die, bonus, dialogDie, dialogBonus }, options);
    if (!roll) return;
    await spendPlannedActionDie(plan);
    return postRoll(this, roll, { isSkillCheck: true });
  }

  /** The critical is the top face of the die that the evaluated roll reports. */
  async #rollSkillWithTable(skill, options) {
    const plan = planActionDie(this);
    const die = skill.die || getExtraActionDie(plan) || this.actionDie;
    const roll = await createRoll(createTerms(this, die, skill.value ?? 0), options);
    if (!roll) return;
    await roll.evaluate();
    await spendPlannedActionDie(reconcilePlannedActionDie(plan, roll, die));
    const [{ faces, total }] = roll.dice;
    return postRoll(this, roll, { isSkillCheck: true, isCrit: total === faces });
  }

  async rollSpellCheck(options = {}) {
    return this._rollSpellCheckDispatch(options);
  }

  /**
   * This does not delegate to the spell's item, and never shows the dialog for an NPC. A generic
   * spell ignores `actionDieOverride`, as in 0.70.0, and any other spell first awaits its tables.
   * The critical is the top face of the planned formula.
   */
  async _rollSpellCheckDispatch({ spell, actionDieOverride, showModifierDialog }) {
    const plan = planActionDie(this);
    const item = spell && this.items.getName(spell);
    const isGeneric = item?.system.config.castingMode === "generic";
    const overrideDie = !isGeneric && (actionDieOverride || getExtraActionDie(plan));
    const die = overrideDie || item?.system.spellCheck.die || this.spellDie;
    const shouldPrompt = showModifierDialog && this.type === "Player";
    const formula = shouldPrompt ? await promptForFormula(this, die, 0) : formatRoll(die, 0);
    if (!formula) return;
    const roll = await (item && !isGeneric
      ? this._castViaCalculateSpellCheck({ character: { formula } })
      : new Roll(formula).evaluate());
    await spendPlannedActionDie(reconcilePlannedActionDie(plan, roll, die));
    const isCrit = roll.dice[0].total === getFaceCount(formula);
    return postRoll(this, roll, { isSpellCheck: true, isCrit });
  }

  /** A test can set `fake.tableLoad` to a promise, to delay the tables. */
  async _castViaCalculateSpellCheck({ character }) {
    await (fake.tableLoad ?? new Promise((resolve) => setTimeout(resolve)));
    return new Roll(character.formula).evaluate();
  }

  async rollMoraleCheck(options = {}) {
    const check = { die: "1d20", bonus: this.system.saves.wil.value };
    return postRoll(this, await rollCheck(this, check, options), { RollType: "MoraleCheck" });
  }

  /** Both sides roll in turn after a dialog, which is not the modifier dialog. */
  async rollGrapple({ target }) {
    const ok = { label: "Grapple", callback: (_, { form }) => form.elements.actionDie.value };
    const options = this.getActionDice().map(
      ({ label, formula }) => `<option value="${formula}">${label}</option>`,
    );
    const content = `<select name="actionDie">${options.join("")}</select>`;
    const die = await foundry.applications.api.DialogV2.prompt({ content, ok });
    if (!die) return null;
    const rolls = [];
    for (const formula of [die, target.actor.actionDie])
      rolls.push(await new Roll(formula).evaluate());
    const speaker = ChatMessage.getSpeaker({ actor: this });
    return ChatMessage.create({ speaker, rolls, flags: { dcc: { RollType: "Grapple" } } });
  }

  async rollAttackAction(weapon, options) {
    const plan = planActionDie(this);
    const die = getExtraActionDie(plan) ?? this.getWeaponDie(weapon);
    const attack = await this.rollToHit(weapon, { ...options, _actionDieFormula: die });
    if (attack) await spendPlannedActionDie(reconcilePlannedActionDie(plan, attack.roll, die));
    return attack;
  }

  /** 0.70 lowers `critRange` a second time, by the die that `dieTerm` holds. */
  getCritThreshold(critRange, [dieTerm]) {
    return critRange + getFaceCount(dieTerm.formula) - 20;
  }
}
