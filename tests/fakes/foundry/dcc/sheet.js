/** DCC's sheets: the real anchors and field names, and roughly the real layout. */

import { isDcc070 } from "./actor.js";
import { formatSigned } from "./dice.js";

const { escapeHTML, flattenObject } = foundry.utils;
const SAVE_LABELS = { ref: "Reflex", frt: "Fortitude", wil: "Will" };
const TABS = ["character", "equipment", "effects", "notes"];

const renderField = (name, value, attributes = "") =>
  `<input name="${name}" aria-label="${name}" value="${escapeHTML(value)}" ${attributes}>`;

function getRollOptions(event) {
  return {
    showModifierDialog: game.settings.get("dcc", "showRollModifierByDefault") ^ event.ctrlKey,
  };
}

export class DCCActorSheet extends foundry.applications.sheets.ActorSheetV2 {
  static DEFAULT_OPTIONS = {
    classes: ["dcc", "actor"],
    position: { width: 560, height: 455 },
    form: { submitOnChange: true },
    actions: {
      rollAbilityCheck(event, target) {
        const { ability } = target.parentElement.dataset;
        this.actor.rollAbilityCheck(ability, {
          ...getRollOptions(event),
          rollUnder: ability === "lck",
        });
      },
      rollSavingThrow(event, target) {
        this.actor.rollSavingThrow(target.parentElement.dataset.save, getRollOptions(event));
      },
    },
  };

  tabGroups = { sheet: "character" };

  /** The form shows scores after effects. 0.70 omits those on submit, but 0.66 saves them. */
  _processSubmitData(data) {
    const overrides = isDcc070() ? flattenObject(this.actor.overrides) : {};
    const submittedEntries = Object.entries(flattenObject(data)).filter(
      ([key]) => !(key in overrides),
    );
    return super._processSubmitData(Object.fromEntries(submittedEntries));
  }

  #renderAbilities() {
    const renderAbility = ([id, { value, mod }]) => {
      const name = `system.abilities.${id}.value`;
      return `<div class="ability-box" data-ability="${id}">
        <label class="box-title rollable" data-action="rollAbilityCheck">${id}</label>
        ${renderField(name, value, 'data-dtype="Number"')}
        <span class="ability-modifier">${formatSigned(mod)}</span></div>`;
    };
    const boxes = Object.entries(this.actor.system.abilities).map(renderAbility);
    return `<div class="ability-scores">${boxes.join("")}</div>`;
  }

  #renderCharacterTab() {
    const { name, system, type } = this.actor;
    const isPlayer = type === "Player";
    const renderSave = ([id, label]) => `<div class="saving-throw-box" id="${id}" data-save="${id}">
      ${renderField(`system.saves.${id}.value`, formatSigned(system.saves[id].value), isPlayer ? "readonly" : "")}
      <label class="rollable" data-action="rollSavingThrow">${label}</label></div>`;
    return `<div class="${isPlayer ? "character-grid" : "npc-grid"}">
      <div class="name-and-level">${renderField("name", name)}</div>
      <div class="ac-and-hp">Hit Points
        ${renderField("system.attributes.hp.value", system.attributes.hp.value, 'type="number"')}</div>
      <div class="combat-basics">Action Die
        ${renderField("system.attributes.actionDice.value", system.attributes.actionDice.value)}</div>
      ${isPlayer ? this.#renderAbilities() : ""}
      <div class="saving-throws">${Object.entries(SAVE_LABELS).map(renderSave).join("")}</div></div>`;
  }

  async _renderHTML() {
    const renderNames = (documents) =>
      documents.map(({ name }) => `<p>${escapeHTML(name)}</p>`).join("");
    const { items, effects } = this.actor;
    const bodies = {
      character: this.#renderCharacterTab(),
      equipment: renderNames(items),
      effects: renderNames(effects),
    };
    const renderAttributes = (tab, classes) => `data-group="sheet" data-tab="${tab}"
      class="${classes} ${tab === this.tabGroups.sheet ? "active" : ""}"`;
    const renderLink = (tab) => `<a data-action="tab" ${renderAttributes(tab, "")}>${tab}</a>`;
    const renderSection = (tab) =>
      `<section ${renderAttributes(tab, `tab ${tab}`)}>${bodies[tab] ?? ""}</section>`;
    return [
      `<nav class="sheet-tabs tabs">${TABS.map(renderLink).join("")}</nav>`,
      ...TABS.map(renderSection),
    ];
  }

  /** Replace each part in its position. Elements that a module put between the parts remain. */
  _replaceHTML(parts, content) {
    for (const [index, html] of parts.entries()) {
      const part = foundry.utils.parseHTML(html);
      part.dataset.applicationPart = ["tabs", ...TABS][index];
      const oldPart = content.querySelector(
        `[data-application-part="${part.dataset.applicationPart}"]`,
      );
      if (oldPart) oldPart.replaceWith(part);
      else content.append(part);
    }
  }
}

export class DCCActorSheetGeneric extends DCCActorSheet {
  static DEFAULT_OPTIONS = { classes: ["pc"], position: { height: 640 } };
}

export class DCCPartySheet extends DCCActorSheet {
  async _renderHTML() {
    return [`<section class="party">${escapeHTML(this.actor.name)}</section>`];
  }
}
