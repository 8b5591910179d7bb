/** The rows of the real dice grid. */

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import { formatDiceNotation } from "../../shared/format.js";
import { formatMessage, translate } from "../../shared/i18n.js";
import { normalizeSearchText } from "../../shared/search.js";

/** @import { DiceGridCell, DiceGridRow } from "../../protocol/rpc.js" */
/** @import { DiceGridModel } from "./dice-grid-model.js" */

/** @typedef {{ cell: DiceGridCell, text: string, isRolled: boolean, isInvalid: boolean }} CellState */

/** @param {string} key */
export function getInputId(key) {
  return `dice-${encodeURIComponent(key)}`;
}

/**
 * Return the rows whose name contains `query`: first exact matches, then prefixes of the name, then
 * prefixes of a later word.
 * @param {DiceGridRow[]} rows
 * @param {string} query
 */
export function filterRows(rows, query) {
  const text = normalizeSearchText(query);
  if (!text) return rows;
  return rows
    .map((row) => {
      const name = normalizeSearchText(row.name);
      const tests = [
        name === text,
        name.startsWith(text),
        name.includes(` ${text}`),
        name.includes(text),
      ];
      return { row, rank: tests.indexOf(true) };
    })
    .filter(({ rank }) => rank >= 0)
    .sort((first, second) => first.rank - second.rank)
    .map(({ row }) => row);
}

/**
 * @param {string} name
 * @param {CellState} state
 */
function renderCell(name, { cell, text, isRolled, isInvalid }) {
  const id = getInputId(cell.key);
  const dice = formatDiceNotation({ ...cell, results: [] });
  const label = formatMessage(cell.label);
  const isPool = cell.count > 1;
  const error = isInvalid && cell.error ? formatMessage(cell.error) : "";
  const note = isRolled ? translate("page.dice.rolled") : error;
  return html`<label class="dice-cell" ?data-rolled=${isRolled}>
    <span class="un-facts"><b>${dice}</b> ${label}</span>
    <input id=${id} data-key=${cell.key} .value=${live(text)} autocomplete="off"
      inputmode=${isPool ? "decimal" : "numeric"} enterkeyhint="next"
      placeholder=${isPool ? translate("page.dice.sum") : translate("page.dice.range", { faces: cell.faces })}
      aria-label=${translate("page.dice.cell", { name, dice, label })} aria-invalid=${isInvalid}
      aria-describedby=${note ? `${id}-note` : nothing}>
    ${note ? html`<span class="dice-cell-note" id="${id}-note">${note}</span>` : nothing}
  </label>`;
}

/**
 * @param {DiceGridRow[]} rows
 * @param {DiceGridModel} model
 * @param {string} unfinishedKey The cell that is being typed in, whose error would be premature.
 */
export function renderDiceRows(rows, model, unfinishedKey) {
  const renderRow = (/** @type {DiceGridRow} */ { name, cells }) => {
    const states = cells.map((cell) => ({
      cell,
      text: model.texts[cell.key] ?? "",
      isRolled: model.rolledKeys.has(cell.key),
      isInvalid: Boolean(cell.error) && cell.key !== unfinishedKey,
    }));
    return guard(
      [name, JSON.stringify(states)],
      () => html`<li class="dice-row">
        <b class="dice-row-name">${name}</b>
        <div class="dice-cells">${repeat(
          states,
          ({ cell }) => cell.key,
          (state) => renderCell(name, state),
        )}</div>
      </li>`,
    );
  };
  return html`<ul class="dice-rows" aria-busy=${model.isStale}>
    ${repeat(rows, ({ id }) => id, renderRow)}</ul>`;
}
