import { getLocale } from "../shared/i18n.js";
import { renderRoot } from "../ui/component.js";
import { App } from "./app.js";
import { listenForDropAndPaste } from "./drop-and-paste.js";
import { PANES, renderLayout } from "./screens/layout.js";
import { listenForShortcuts } from "./screens/shortcut-menu.js";

/** @import { AppOptions } from "./app.js" */

const FRAME_MS = 17;

/**
 * Create the app and render it into `root`, which should fill its window. Load the catalog first.
 * @param {HTMLElement} root
 * @param {AppOptions} options
 */
export function mountApp(root, options) {
  document.documentElement.lang = getLocale();
  const app = new App(root, options, render);
  /** How many of `PANES` are rendered. Nothing at all is rendered while it is -1. */
  let renderedPaneCount = -1;
  let isBoardEmpty = true;

  /** The first render is the slowest, so it adds one pane per frame, after the Worker starts. */
  function renderNextPane() {
    renderedPaneCount += 1;
    if (renderedPaneCount < PANES.length) setTimeout(renderNextPane, FRAME_MS);
    render();
  }

  function render() {
    if (renderedPaneCount < 0) return;
    const wasBoardEmpty = isBoardEmpty;
    isBoardEmpty = !app.board?.panels.length;
    // The first render with characters is also slow, so its last pane is deferred by one frame.
    if (wasBoardEmpty && !isBoardEmpty && renderedPaneCount === PANES.length) {
      renderedPaneCount -= 1;
      setTimeout(renderNextPane, FRAME_MS);
    }
    root.dataset.theme = app.theme;
    renderRoot(renderLayout(app, renderedPaneCount), root);
    app.dialogs.render();
  }

  options.engine.addEventListener("change", render);
  addEventListener("beforeunload", (event) => {
    if (app.session.repository.hasUnsavedChanges) event.preventDefault();
  });
  listenForDropAndPaste(root, app);
  listenForShortcuts(app);
  app.session.synchronize();
  setTimeout(renderNextPane);
  return app;
}
