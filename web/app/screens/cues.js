import { html } from "lit-html";
import { translate } from "../../shared/i18n.js";
import { renderActionButton } from "../../ui/action-button.js";
import { createCopyAction } from "../../ui/clipboard.js";

/** @import { Cue } from "../../protocol/views.js" */
/** @import { App } from "../app.js" */

/**
 * Render the private cues that the GM has yet to pass on to players.
 * @param {App} app
 */
export function renderCues(app) {
  const dismissCue = (/** @type {Cue} */ dismissedCue) =>
    app.setState({ cues: app.cues.filter((cue) => cue !== dismissedCue) });
  return app.cues.map(
    (cue) => html`<div class="pending-cue" data-tone="mad">
      <p class="un-facts">${translate("page.cue.for", { name: cue.name })}</p>
      <p class="un-cue">${cue.text}</p>
      <div class="un-buttons">
        ${renderActionButton(createCopyAction(() => cue.text))}
        <button type="button" class="un-link" @click=${() => dismissCue(cue)}>
          ${translate("page.dismiss")}</button>
      </div>
    </div>`,
  );
}
