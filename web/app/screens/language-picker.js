import { html, nothing } from "lit-html";
import { fetchCatalog } from "../../shared/catalog-loader.js";
import { translate } from "../../shared/i18n.js";
import { LANGUAGE_NAMES, rankLanguages } from "../../shared/language.js";
import { defineComponent, renderError } from "../../ui/component.js";
import { TaskRunner } from "../../ui/task-runner.js";

/**
 * @typedef {object} LanguageSetting
 * @property {unknown} value The stored choice. Anything but a language follows the browser.
 * @property {(language: string) => unknown} save
 */

/**
 * @param {LanguageSetting} setting
 * @param {string} language "" follows the browser.
 */
async function switchLanguage(setting, language) {
  const [effectiveLanguage = ""] = rankLanguages(language);
  await fetchCatalog(effectiveLanguage).catch(() => {
    throw new Error(translate("language.unavailable"));
  });
  await setting.save(language);
  location.reload();
}

export const renderLanguagePicker = defineComponent((rerender) => {
  const taskRunner = new TaskRunner(rerender);

  return (/** @type {LanguageSetting} */ setting) => {
    const choices = Object.entries({ "": translate("language.browser"), ...LANGUAGE_NAMES });
    const buttons = choices.map(
      ([language, name]) => html`<button type="button" lang=${language || nothing}
        aria-pressed=${language === (setting.value ?? "")}
        @click=${(/** @type {Event} */ event) =>
          taskRunner.run(event, () => switchLanguage(setting, language))}>${name}</button>`,
    );
    return html`<h3>${translate("language.title")}</h3>
      <div class="segments">${buttons}</div>
      ${renderError(taskRunner.errorMessage)}`;
  };
});
