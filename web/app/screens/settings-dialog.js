import { html } from "lit-html";
import { translate } from "../../shared/i18n.js";
import { renderRuleset } from "../../ui/ruleset.js";
import { renderSettings } from "../../ui/settings.js";
import { writePreference } from "../storage/preferences.js";
import { renderLanguagePicker } from "./language-picker.js";

/** @import { App } from "../app.js" */

/** "" follows the device's color scheme. */
const THEMES = ["", "light", "dark"];

/**
 * @param {App} app
 * @param {string} theme
 */
function renderThemeButton(app, theme) {
  const handleClick = () => {
    writePreference("theme", theme);
    app.setState({ theme });
  };
  return html`<button type="button" aria-pressed=${app.theme === theme} @click=${handleClick}>
    ${translate(`page.theme.${theme || "device"}`)}</button>`;
}

/** @param {App} app */
export function openSettingsDialog(app) {
  return app.dialogs.open(
    translate("page.tool.settings"),
    () => html`${renderSettings(app.board?.settings ?? [], app)} ${renderRuleset(app)}
      <h3>${translate("page.theme.title")}</h3>
      <div class="segments">${THEMES.map((theme) => renderThemeButton(app, theme))}</div>
      ${renderLanguagePicker(app.options.languageSetting)}`,
  );
}
