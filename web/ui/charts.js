/** The charts of a forecast. */

import { html, nothing, svg } from "lit-html";
import { formatPercent } from "../shared/format.js";
import { formatMessage, translate } from "../shared/i18n.js";

/** @import { ForecastRow } from "../protocol/views.js" */

/** The madness chart's plot area, in SVG units. */
const PLOT = { width: 260, top: 14, baseline: 78 };
const MAX_LABELED_COLUMN_COUNT = 10;

/**
 * @param {number} probability
 * @param {"pass" | "mad"} tone
 */
export function renderProbabilityBar(probability, tone) {
  return html`<span class="un-bar" data-tone=${tone}>
    <svg aria-hidden="true"><rect width="${probability * 100}%" height="100%" /></svg>
    <span>${formatPercent(probability)}</span></span>`;
}

/**
 * @param {string} characterName
 * @param {number[]} probabilities The probability of madness within one check, two, and so on.
 */
export function renderMadnessChart(characterName, probabilities) {
  const columnWidth = PLOT.width / probabilities.length;
  const labelInterval = Math.ceil(probabilities.length / MAX_LABELED_COLUMN_COUNT);
  const renderColumn = (/** @type {number} */ probability, /** @type {number} */ index) => {
    const centerX = (index + 0.5) * columnWidth;
    const height = probability * (PLOT.baseline - PLOT.top);
    const top = PLOT.baseline - height;
    const labels = svg`
      <text x=${centerX} y=${top - 3} class="un-value-label">${formatPercent(probability)}</text>
      <text x=${centerX} y=${PLOT.baseline + 12}>${index + 1}</text>`;
    return svg`<rect x=${centerX - columnWidth * 0.36} y=${top} width=${columnWidth * 0.72}
      height=${height} rx="1.5" />${(index + 1) % labelInterval ? nothing : labels}`;
  };
  const accessibleName = formatMessage(
    probabilities.map((probability, index) => `${index + 1}: ${formatPercent(probability)}`),
  );
  return html`<figure class="un-chart">
    <figcaption>${translate("ui.chart.madness", { name: characterName })}</figcaption>
    <svg viewBox="0 0 ${PLOT.width} ${PLOT.baseline + 15}" role="img" aria-label=${accessibleName}>
      <path d="M0 ${PLOT.baseline}h${PLOT.width}" />${probabilities.map(renderColumn)}
    </svg>
  </figure>`;
}

/**
 * Render a table of the probabilities and the remaining dice for each pump size.
 * @param {string} characterName
 * @param {NonNullable<ForecastRow["pumps"]>} pumps
 */
export function renderPumpChart(characterName, pumps) {
  const headings = ["pump", "pass", "insane", "left"].map(
    (column) => html`<th scope="col">${translate(`ui.chart.${column}`)}</th>`,
  );
  return html`<table class="un-chart">
    <caption>${translate("ui.chart.pumps", { name: characterName })}</caption>
    <thead><tr>${headings}</tr></thead>
    <tbody>${pumps.map(
      ({ pump, pass, insane, left }) => html`<tr>
        <th scope="row">${pump}</th>
        <td>${renderProbabilityBar(pass, "pass")}</td>
        <td>${renderProbabilityBar(insane, "mad")}</td>
        <td>${left}</td></tr>`,
    )}</tbody>
  </table>`;
}
