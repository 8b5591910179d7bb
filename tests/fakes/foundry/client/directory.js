import { ApplicationV2 } from "./application.js";

/** The header of the Actors tab. It renders at startup, before the `ready` hook. */
export class ActorDirectory extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "actors",
    tag: "section",
    classes: ["directory", "actors-sidebar"],
    window: { frame: false, positioned: false },
  };

  async _renderHTML() {
    const createButton = game.user.isGM ? '<button type="button">Create Actor</button>' : "";
    return `<header class="directory-header">
      <div class="header-actions action-buttons flexrow">${createButton}</div></header>`;
  }

  _replaceHTML(html, content) {
    content.innerHTML = html;
  }

  _insertElement(element) {
    document.querySelector("#sidebar").prepend(element);
  }
}
