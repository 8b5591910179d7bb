import { html } from "lit-html";
import { translate } from "../../shared/i18n.js";
import { renderButtons } from "../../ui/buttons.js";

/** @import { App } from "../app.js" */

/**
 * Render the commands suggested for a sample party.
 * @param {App} app
 */
export function renderSceneBar(app) {
  const host = app.createButtonHost(() => app.setState({ activePane: "results" }));
  return html`<section class="scene-bar" aria-label=${translate("page.scene.title")}>
    <b>${translate("page.scene.title")}</b>
    ${renderButtons(app.sceneButtons, host)}
    <button type="button" class="un-link" @click=${() => app.setState({ sceneButtons: [] })}>
      ${translate("page.dismiss")}</button>
  </section>`;
}
