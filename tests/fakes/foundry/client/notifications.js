import { fake } from "./fake.js";
import { escapeHTML, parseHTML } from "./utils.js";

const DISPLAY_DURATION_MS = 5000;

/** `message` is HTML. Only the values in the `format` option are escaped. */
function notify(
  message,
  type = "info",
  { localize, format, permanent, escape: shouldEscape = true } = {},
) {
  let html = String(message?.message ?? message);
  if (format) {
    const values = Object.entries(format).map(([key, value]) => [
      key,
      shouldEscape ? escapeHTML(value) : value,
    ]);
    html = game.i18n.format(html, Object.fromEntries(values));
  } else if (localize) html = game.i18n.localize(html);
  const element = parseHTML(`<li class="notification ${type}"><p>${html}</p></li>`);
  document.querySelector("#notifications").prepend(element);
  const id = fake.notifications.push({ type, text: element.textContent });
  const remove = () => element.remove();
  if (!permanent) setTimeout(remove, DISPLAY_DURATION_MS);
  return { id, type, message: html, element, remove, update() {} };
}

export const notifications = {
  notify,
  info: (message, options) => notify(message, "info", options),
  success: (message, options) => notify(message, "success", options),
  warn: (message, options) => notify(message, "warning", options),
  error: (message, options) => notify(message, "error", options),
  remove: (notification) => notification.remove(),
};
