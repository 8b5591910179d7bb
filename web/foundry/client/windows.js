/** Foundry windows whose content is a lit-html template. */

import { nothing, render } from "lit-html";
import { renderRoot } from "../../ui/component.js";

/** @type {Map<string, TemplateWindow>} The open windows, by element id. */
const openWindows = new Map();

class TemplateWindow extends foundry.applications.api.ApplicationV2 {
  #root = document.createElement("div");
  /** Foundry positions a window once, so content that loads later would overflow the screen. */
  #resizeObserver = new ResizeObserver(() =>
    requestAnimationFrame(() => this.rendered && this.setPosition({})),
  );
  /** @type {(templateWindow: TemplateWindow) => unknown} */
  renderContent = () => nothing;
  handleClose = () => {};

  redraw() {
    renderRoot(this.renderContent(this), this.#root);
  }

  /** @override */
  async _renderHTML() {
    this.redraw();
    return this.#root;
  }

  /**
   * @override
   * @param {HTMLElement} root
   * @param {HTMLElement} container
   */
  _replaceHTML(root, container) {
    if (root.parentElement === container) return;
    container.replaceChildren(root);
    this.#resizeObserver.observe(root);
  }

  /** @override */
  _onClose() {
    openWindows.delete(this.id);
    this.#resizeObserver.disconnect();
    render(nothing, this.#root);
    this.handleClose();
  }
}

/**
 * Open a window. If one with this `id` is already open, raise it and replace its content.
 * @param {{ id: string, title: string, width: number, height?: number }} options
 * @param {(templateWindow: TemplateWindow) => unknown} renderContent
 */
export async function openWindow({ id, title, width, height }, renderContent) {
  const elementId = `unnerved-${id.replaceAll(/\W/g, "-")}`;
  const templateWindow =
    openWindows.get(elementId) ??
    new TemplateWindow({
      id: elementId,
      classes: ["unnerved-pane"],
      window: { title, resizable: true },
      position: { width, height: height ?? "auto" },
    });
  openWindows.set(elementId, templateWindow);
  templateWindow.renderContent = renderContent;
  await templateWindow.render({ force: true });
  return templateWindow;
}

export function redrawWindows() {
  for (const templateWindow of openWindows.values()) templateWindow.redraw();
}
