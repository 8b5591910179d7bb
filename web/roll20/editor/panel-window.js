import { translate } from "../../shared/i18n.js";
import { getChatInputBounds } from "./chat-elements.js";
import { createElement } from "./dom.js";

/** @typedef {{ right: number, top: number, width: number, height: number }} WindowBounds */
/**
 * @callback DragFunction
 * @param {WindowBounds} startBounds
 * @param {number} deltaX
 * @param {number} deltaY
 * @returns {Partial<WindowBounds>}
 */

/** Leaves Roll20's zoom buttons, which are next to its sidebar, uncovered. */
const SIDEBAR_GAP_PX = 64;
const DEFAULT_SIDEBAR_WIDTH_PX = 300;

/** The movable, resizable window that holds the panel's iframe. */
export class PanelWindow {
  iframe = createElement("iframe", { title: translate("page.name"), allow: "clipboard-write" });
  element = createElement("section", { ariaLabel: translate("page.name") });
  isOpen = false;
  /** @type {WindowBounds} */
  bounds;
  #toggleButton = createElement("button", { type: "button" });
  #moveHandle = createElement("span", { className: "handle" });
  #resizeHandle = createElement("span", { className: "corner" });

  /** @param {{ onToggle(): void, onDragEnd(): void }} callbacks */
  constructor({ onToggle, onDragEnd }) {
    const inputLeft = getChatInputBounds()?.left;
    const sidebarWidth = inputLeft ? innerWidth - inputLeft : DEFAULT_SIDEBAR_WIDTH_PX;
    this.bounds = { right: sidebarWidth + SIDEBAR_GAP_PX, top: 8, width: 420, height: 680 };

    const titleBar = createElement(
      "div",
      { className: "bar" },
      this.#moveHandle,
      this.#toggleButton,
    );
    this.element.append(titleBar, this.iframe, this.#resizeHandle);
    this.#toggleButton.addEventListener("click", onToggle);
    this.#enableDrag(this.#moveHandle, onDragEnd, ({ right, top }, deltaX, deltaY) => ({
      right: right - deltaX,
      top: top + deltaY,
    }));
    this.#enableDrag(this.#resizeHandle, onDragEnd, ({ width, height }, deltaX, deltaY) => ({
      width: width - deltaX,
      height: height + deltaY,
    }));
    this.render();
  }

  render() {
    for (const [name, pixels] of Object.entries(this.bounds)) {
      this.element.style.setProperty(`--${name}`, `${pixels}px`);
    }
    this.element.toggleAttribute("data-open", this.isOpen);
    this.#toggleButton.ariaExpanded = String(this.isOpen);
    this.#toggleButton.textContent = translate(this.isOpen ? "roll20.frame.hide" : "page.name");
    this.#moveHandle.title = translate("roll20.frame.move");
    this.#resizeHandle.title = translate("roll20.frame.resize");
  }

  /**
   * @param {HTMLElement} handle
   * @param {() => void} onDragEnd
   * @param {DragFunction} getBounds
   */
  #enableDrag(handle, onDragEnd, getBounds) {
    handle.addEventListener("pointerdown", (startEvent) => {
      // CSS clamps the window to the viewport, so its position may differ from `bounds`.
      const { right, top, width, height } = this.element.getBoundingClientRect();
      const startBounds = { right: innerWidth - right, top, width, height };
      handle.setPointerCapture(startEvent.pointerId);
      handle.onpointermove = ({ x, y }) => {
        Object.assign(this.bounds, getBounds(startBounds, x - startEvent.x, y - startEvent.y));
        this.render();
      };
    });
    handle.addEventListener("lostpointercapture", () => {
      handle.onpointermove = null;
      onDragEnd();
    });
  }
}
