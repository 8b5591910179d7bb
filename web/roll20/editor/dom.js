/** Creates the elements that the extension adds to Roll20's page. */

/**
 * @template {keyof HTMLElementTagNameMap} TagName
 * @param {TagName} tagName
 * @param {Partial<HTMLElementTagNameMap[TagName]>} properties
 * @param {Node[]} children
 */
export function createElement(tagName, properties, ...children) {
  const element = Object.assign(document.createElement(tagName), properties);
  element.append(...children);
  return element;
}

/**
 * Add `children` to the page in a shadow root, which is hidden until its style sheet has loaded.
 * @param {Node[]} children
 */
export function mountOverlay(...children) {
  const shadowHost = createElement("div", { id: "unnerved", hidden: true });
  const href = chrome.runtime.getURL("overlay.css");
  const styleLink = createElement("link", { rel: "stylesheet", href });
  for (const eventType of ["load", "error"]) {
    styleLink.addEventListener(eventType, () => shadowHost.removeAttribute("hidden"));
  }
  shadowHost.attachShadow({ mode: "open" }).append(styleLink, ...children);
  document.body.append(shadowHost);
}

/**
 * `instanceof` would be false for an element of another window, such as a popped-out chat.
 * @param {EventTarget | null} target
 * @returns {target is Element}
 */
export const isElement = (target) =>
  /** @type {Node | null} */ (target)?.nodeType === Node.ELEMENT_NODE;
