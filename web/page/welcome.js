import { html, nothing } from "lit-html";
import { openAddDialog } from "../app/screens/add-dialog.js";
import { renderEyeIcon } from "../app/screens/brand.js";
import { openCampaignsDialog } from "../app/screens/campaigns-dialog.js";
import { renderCredits } from "../app/screens/credits.js";
import { translate } from "../shared/i18n.js";
import { renderActionButton } from "../ui/action-button.js";
import { renderDiceChain, renderTallyTrack } from "../ui/gauges.js";
import { SAMPLES } from "./samples.js";

/** @import { App } from "../app/app.js" */
/** @import { System } from "../protocol/views.js" */

const LOOPBACK_HOSTNAMES = ["localhost", "127.0.0.1", "[::1]"];

/**
 * The values are constants, because the welcome screen is rendered before Python has started.
 * @param {System} system
 */
function renderIllustration(system) {
  if (system === "risus") {
    return renderTallyTrack({ total: 12, tally: 8, cliche: 3, clicheNow: 3, sessionLoss: 2 });
  }
  const die = { base: 20, now: 12 };
  const chain = [3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20];
  return renderDiceChain({ action: die, fort: die, ref: die, will: die }, chain);
}

/**
 * @param {App} app
 * @param {System} system
 */
function renderSample(app, system) {
  const { texts, createSceneButtons } = SAMPLES[system];
  const importSample = async () => {
    await app.importCharacters(texts.map((text) => ({ text })));
    app.setState({ sceneButtons: createSceneButtons(), activeSystem: system });
  };
  const importAction = { label: translate(`page.welcome.${system}.try`), run: importSample };
  return html`<section class="sample" aria-labelledby="sample-${system}">
    <p class="un-facts">${translate(`page.welcome.${system}.game`)}</p>
    <h3 id="sample-${system}">${translate(`page.welcome.${system}.title`)}</h3>
    <p>${translate(`page.welcome.${system}.text`)}</p>
    <div class="illustration" aria-hidden="true">${renderIllustration(system)}</div>
    ${renderActionButton(importAction, "un-button sample-button")}
  </section>`;
}

/**
 * Storage is per origin, so `unnerved play` on another port starts with no campaigns.
 * @param {App} app
 */
function renderOriginHint(app) {
  if (app.session.campaign.isSaved || !LOOPBACK_HOSTNAMES.includes(location.hostname)) {
    return nothing;
  }
  return html`<p class="un-aside">${translate("page.welcome.origin", { host: location.host })}</p>`;
}

/**
 * Render the screen of a campaign that has no characters.
 * @param {App} app
 */
export function renderWelcome(app) {
  const hasHistory = Boolean(app.session.viewState?.cards.length);
  return html`<main class="pane welcome">
    ${renderEyeIcon(0.75)}
    <h2>${translate("page.welcome.title")}</h2>
    <p class="lead">${translate("page.welcome.lead")}</p>
    <div class="samples">${renderSample(app, "dcc")} ${renderSample(app, "risus")}</div>
    <div class="un-buttons">
      <button type="button" class="un-button" data-primary @click=${() => openAddDialog(app)}>
        ${translate("page.welcome.own")}</button>
      <button type="button" class="un-button" @click=${() => openCampaignsDialog(app)}>
        ${translate("page.welcome.campaign")}</button>
    </div>
    ${hasHistory ? html`<p class="un-aside">${translate("page.welcome.emptied")}</p>` : nothing}
    ${renderOriginHint(app)} ${renderCredits()}
  </main>`;
}
