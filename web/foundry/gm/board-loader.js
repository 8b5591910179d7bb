import { html } from "lit-html";
import { translate } from "../../shared/i18n.js";
import { AsyncResource } from "../../ui/async-resource.js";
import { defineComponent, renderError } from "../../ui/component.js";
import { callWriter } from "../client/index.js";
import { createGmHost } from "./gm-host.js";

/** @import { Board } from "../../protocol/views.js" */
/** @import { GmHost } from "../../ui/host.js" */

/**
 * @typedef {object} BoardOptions
 * @property {string[]} selection The ids of characters that the board must include.
 * @property {boolean} [isSelectionOnly] Include no other characters.
 * @property {unknown} [placeholder] The content to render until the board has loaded.
 */

/** Load the board from the writer, pass it to `renderContent`, and reload it after each change. */
export const renderWithBoard = defineComponent((redraw) => {
  /** @type {AsyncResource<Board>} */
  const boardResource = new AsyncResource(redraw);
  let retryCount = 0;

  function handleRetry() {
    retryCount += 1;
    redraw();
  }

  return (
    /** @type {BoardOptions} */ { selection, isSelectionOnly, placeholder },
    /** @type {(board: Board, host: GmHost) => unknown} */ renderContent,
  ) => {
    const host = createGmHost(boardResource.value);
    boardResource.loadOnChange([host.revision, retryCount, selection.join()], () =>
      callWriter("get_board", { selection, selection_only: isSelectionOnly }),
    );
    if (boardResource.errorMessage) {
      return html`${renderError(boardResource.errorMessage)}
        <button type="button" class="un-button"
          @click=${handleRetry}>${translate("foundry.retry")}</button>`;
    }
    if (boardResource.value) return renderContent(boardResource.value, host);
    return (
      placeholder ?? html`<p class="un-aside" role="status">${translate("foundry.starting")}</p>`
    );
  };
});
