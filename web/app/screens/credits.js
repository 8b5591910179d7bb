import { html } from "lit-html";
import { translate } from "../../shared/i18n.js";

const RISUS_URL = "https://www.risusrpg.com/";

/** Render the attribution of both games, as inline content. */
export function renderAttribution() {
  const linkText = translate("page.about.risus");
  return html`<a href=${RISUS_URL} target="_blank" rel="noreferrer">${linkText}</a>
    ${translate("page.about.author")} ${translate("page.about.dcc")}`;
}

/** Render the attribution as the footer of a pane. */
export function renderCredits() {
  return html`<p class="credit">${renderAttribution()}</p>`;
}
