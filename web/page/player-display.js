/** The browser features that make a window usable as an unattended display. */

import { html, nothing } from "lit-html";
import { readPreference } from "../app/storage/preferences.js";
import { getLocale, translate } from "../shared/i18n.js";

/** Hold a screen wake lock. The browser releases it whenever the window is hidden. */
export function keepDisplayAwake() {
  const requestWakeLock = () => {
    // The API needs a secure context, and the browser may refuse, such as on a low battery.
    if (!document.hidden) navigator.wakeLock?.request().catch(() => {});
  };
  document.addEventListener("visibilitychange", requestWakeLock);
  requestWakeLock();
}

/**
 * Apply the theme that the GM's page has stored, now and whenever it changes.
 * @param {HTMLElement} root
 */
export function followTheme(root) {
  const applyTheme = () => {
    root.dataset.theme = readPreference("theme") ?? "";
  };
  // `writePreference` removes the old value before it stores the new one.
  addEventListener("storage", ({ newValue }) => newValue !== null && applyTheme());
  applyTheme();
}

/** Reload when the GM's page stores another language. */
export function followLanguage() {
  document.documentElement.lang = getLocale();
  const language = readPreference("language");
  addEventListener("storage", ({ newValue }) => {
    if (newValue !== null && readPreference("language") !== language) location.reload();
  });
}

export function renderFullscreenButton() {
  if (!document.fullscreenEnabled || document.fullscreenElement) return nothing;
  const handleClick = () => document.documentElement.requestFullscreen();
  return html`<button type="button" class="fullscreen" @click=${handleClick}>
    ${translate("page.players.fullscreen")}</button>`;
}
