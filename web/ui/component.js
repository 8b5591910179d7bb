/** Stateful components on top of lit-html. */

import { html, nothing, render } from "lit-html";
import { AsyncDirective, directive } from "lit-html/async-directive.js";
import { getLocale } from "../shared/i18n.js";

/**
 * Foundry handles Tab and Space as canvas shortcuts unless the focused element has this attribute.
 * @param {Event} event
 */
function handleFocusIn({ target }) {
  /** @type {HTMLElement} */ (target).dataset.keyboardFocus = "true";
}

/**
 * Render `content` into `container`, or update the previous rendering there.
 * @param {unknown} content
 * @param {HTMLElement} container
 */
export function renderRoot(content, container) {
  container.classList.add("unnerved");
  // Foundry's own `lang` may be a language that has no catalog, or "cn", which is not a valid tag.
  container.lang ||= getLocale();
  container.addEventListener("focusin", handleFocusIn);
  render(content, container);
}

/**
 * Define a render function with separate state for each template position where it is used.
 * @template {unknown[]} Props
 * @param {(rerender: () => void) => (...props: Props) => unknown} setup Called once per instance.
 *   It keeps the state in its closure, and returns the instance's render function. `rerender`
 *   calls that function again with the latest props.
 * @returns {(...props: Props) => unknown}
 */
export function defineComponent(setup) {
  class ComponentDirective extends AsyncDirective {
    /** @type {() => unknown} */
    #renderWithLatestProps = () => nothing;
    #renderInstance = setup(() => this.isConnected && this.setValue(this.#renderWithLatestProps()));

    /** @param {unknown[]} props */
    render(...props) {
      this.#renderWithLatestProps = () => this.#renderInstance(.../** @type {Props} */ (props));
      return this.#renderWithLatestProps();
    }
  }
  return directive(ComponentDirective);
}

/** @param {string} errorMessage Nothing is rendered if it is empty. */
export function renderError(errorMessage) {
  return errorMessage ? html`<p class="un-error" role="alert">${errorMessage}</p>` : nothing;
}
