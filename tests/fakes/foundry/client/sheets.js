import { ApplicationV2, positionElement, raiseElement, readForm } from "./application.js";
import { trackTask } from "./fake.js";
import { callHookForClasses } from "./hooks.js";
import { TextEditor } from "./text.js";
import { escapeHTML, expandObject, parseHTML, randomID } from "./utils.js";

function disableFields(form) {
  for (const field of form.querySelectorAll(
    ".window-content :is(input, select, textarea, button)",
  )) {
    field.disabled = true;
  }
}

export class DocumentSheetV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    classes: ["sheet"],
    tag: "form",
    form: {
      handler(_event, _form, { object }) {
        return this.isEditable && this._processSubmitData(expandObject(object));
      },
    },
  };

  get document() {
    return this.options.document;
  }

  get id() {
    return `${this.constructor.name}-${this.document.uuid.replaceAll(".", "-")}`;
  }

  get title() {
    return this.document.name;
  }

  get isEditable() {
    return this.document.isOwner;
  }

  _processSubmitData(data) {
    return this.document.update(data);
  }

  _canRender() {
    if (!this.document.visible) ui.notifications.warn("You do not have permission to view this.");
    return this.document.visible;
  }

  _replaceHTML(html, content) {
    content.innerHTML = html;
  }

  async _onFirstRender() {
    this.document.apps[this.id] = this;
  }

  async _onRender() {
    if (!this.isEditable) disableFields(this.element);
  }

  _onClose() {
    delete this.document.apps[this.id];
  }
}

export class ActorSheetV2 extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = {
    position: { width: 600 },
    window: { controls: [{ action: "configurePrototypeToken", label: "Prototype Token" }] },
  };

  get actor() {
    return this.document;
  }

  get token() {
    return this.document.token;
  }
}

export class JournalEntrySheet extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = { classes: ["journal-sheet"], position: { width: 640, height: 400 } };

  async _renderHTML() {
    const renderPage = async (page) => `<article class="journal-entry-page">
      <h1>${escapeHTML(page.name)}</h1><section class="journal-page-content">
      ${await TextEditor.enrichHTML(page.text.content, { relativeTo: page })}</section></article>`;
    return (await Promise.all(this.document.pages.map(renderPage))).join("");
  }
}

/** The V1 application class. Its hooks receive a jQuery list instead of an element. */
export class Application {
  id = `app-${randomID()}`;
  element = [];

  get rendered() {
    return this.element.length > 0;
  }

  render(force = false) {
    if (force || this.rendered) trackTask(this._render());
    return this;
  }

  async _render() {
    const isFirstRender = !this.rendered;
    if (isFirstRender) this.element = [this.#createFrame()];
    const [frame] = this.element;
    const form = parseHTML(`<form autocomplete="off">${this._renderInner()}</form>`);
    frame.querySelector(".window-content").replaceChildren(form);
    this.activateListeners(form);
    callHookForClasses(this, "render{}", isFirstRender ? this.element : [form], {});
  }

  #createFrame() {
    const frame = parseHTML(`<div class="app window-app sheet themed theme-light" id="${this.id}">
      <header class="window-header"><h4 class="window-title">${escapeHTML(this.title)}</h4></header>
      <section class="window-content"></section></div>`);
    const buttons = [{ label: "Close", class: "close", onclick: () => this.close() }];
    callHookForClasses(this, "get{}HeaderButtons", buttons);
    for (const { label, class: className, onclick } of buttons) {
      const text = escapeHTML(game.i18n.localize(label));
      const button = parseHTML(`<a class="header-button control ${className}">${text}</a>`);
      // Core looks the handler up by class, so a button with several classes does nothing.
      if (button.classList.contains(className)) button.addEventListener("click", onclick);
      frame.firstElementChild.append(button);
    }
    document.body.append(frame);
    positionElement(frame, { width: 600, height: 480 });
    raiseElement(frame);
    return frame;
  }

  async close() {
    this.element.pop()?.remove();
    callHookForClasses(this, "close{}", this.element);
  }
}

export class FormApplication extends Application {}

export class ActorSheet extends FormApplication {
  constructor({ document }) {
    super();
    Object.assign(this, { document, object: document, actor: document, token: document.token });
    document.apps[this.id] = this;
  }

  get title() {
    return this.actor.name;
  }

  get isEditable() {
    return this.actor.isOwner;
  }

  activateListeners(form) {
    if (!this.isEditable) disableFields(form);
    for (const type of ["change", "submit"]) {
      form.addEventListener(type, (event) => {
        event.preventDefault();
        this.actor.update(readForm(form));
      });
    }
  }
}
