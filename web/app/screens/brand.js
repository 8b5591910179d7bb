import { html } from "lit-html";
import { translate } from "../../shared/i18n.js";

/** @import { Panel } from "../../protocol/views.js" */

/** @param {number} openness From 0 (nearly closed) to 1 (fully open). */
export function renderEyeIcon(openness) {
  const upperLidY = 9 - openness * 17;
  const lowerLidY = 26 + openness * 14;
  const outlinePath = `M2 16Q24 ${upperLidY} 46 16Q24 ${lowerLidY} 2 16z`;
  const clipPathId = `lids-${Math.round(openness * 100)}`;
  return html`<svg class="eye" viewBox="0 0 48 32" aria-hidden="true">
    <clipPath id=${clipPathId}><path d=${outlinePath} /></clipPath>
    <g clip-path="url(#${clipPathId})">
      <circle class="iris" cx="24" cy="16" r="9" />
      <path class="pupil" d="M24 8q4.5 8 0 16q-4.5-8 0-16z" />
    </g>
    <path class="outline" d=${outlinePath} />
  </svg>`;
}

/**
 * Render the product name, with an eye that opens with the share of afraid or mad characters.
 * @param {Panel[]} panels
 */
export function renderBrand(panels) {
  const affectedCount = panels.filter(({ tone }) => tone === "fail" || tone === "mad").length;
  const icon = renderEyeIcon(Math.sqrt(affectedCount / Math.max(1, panels.length)));
  return html`<h1 class="brand">${icon}<span>${translate("page.name")}</span></h1>`;
}
