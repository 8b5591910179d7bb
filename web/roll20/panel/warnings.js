/** @import { App } from "../../app/app.js" */
/** @import { HostAction } from "../../ui/host.js" */
/** @import { EditorApi, RpcProxy } from "../rpc-interfaces.js" */

/** The panel's notices. A new text is also shown as a toast, because the panel may be closed. */
export class Warnings {
  #app;
  #editor;

  /**
   * @param {App} app
   * @param {RpcProxy<EditorApi>} editor
   */
  constructor(app, editor) {
    this.#app = app;
    this.#editor = editor;
  }

  /**
   * Show `text` in place of any earlier warning with the same `key`.
   * @param {string} key
   * @param {string} text
   * @param {HostAction[]} [actions]
   */
  show(key, text, actions) {
    const previousText = this.#app.notices.get(key)?.text;
    this.#app.setNotice(key, { text, actions });
    if (text !== previousText) this.#editor.showToastIfClosed(text);
  }

  /** @param {string} key */
  clear(key) {
    if (this.#app.notices.has(key)) this.#app.setNotice(key, null);
  }
}
