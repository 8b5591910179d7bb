import { translate } from "../../shared/i18n.js";

/** @import { App } from "../../app/app.js" */
/** @import { EditorApi, RpcProxy } from "../rpc-interfaces.js" */
/** @import { Warnings } from "./warnings.js" */

/**
 * Tell the GM, even while the panel is closed, of damaged records and of a deleted table.
 * @param {App} app
 * @param {RpcProxy<EditorApi>} editor
 * @param {Warnings} warnings
 */
export function watchStorage({ session, render }, editor, warnings) {
  let lastToastText = "";
  session.onStorageProblems = () => {
    render();
    const text = session.storageProblems.messages.join(" ");
    if (text && text !== lastToastText) editor.showToastIfClosed(text);
    lastToastText = text;
  };
  session.addChangeListener(() => {
    if (!session.repository.isDeleted) return;
    warnings.show("deleted", translate("roll20.tables.deleted"), [
      { label: translate("page.dismiss"), run: () => warnings.clear("deleted") },
    ]);
  });
}
