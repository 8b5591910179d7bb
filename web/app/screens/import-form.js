import { html } from "lit-html";
import { createRef, ref } from "lit-html/directives/ref.js";
import { translate, translatePlural } from "../../shared/i18n.js";
import { renderActionButton } from "../../ui/action-button.js";
import { AsyncResource } from "../../ui/async-resource.js";
import { defineComponent, renderError } from "../../ui/component.js";
import { takeSelectedFiles } from "../../ui/events.js";
import { importCampaign, isCampaignSource } from "../campaign-files.js";
import { renderImportPreview } from "./import-preview.js";

/** @import { Ref } from "lit-html/directives/ref.js" */
/** @import { SourceText } from "../../protocol/rpc.js" */
/** @import { App, ImportTexts } from "../app.js" */
/** @import { ImportAnswers } from "../import-answers.js" */

/**
 * The input that the GM has provided but not yet imported.
 * @typedef {object} ImportDraft
 * @property {string} pastedText
 * @property {ImportTexts} fileTexts
 * @property {string[]} fileErrors A message for each file that could not be read.
 * @property {ImportAnswers} answers
 */

/**
 * @typedef {object} ImportFormProps
 * @property {ImportDraft} draft
 * @property {(changes: Partial<ImportDraft>) => void} onDraftChange
 * @property {(files: File[]) => void} onFilesSelected
 * @property {() => void} onAdded Called after the characters are saved.
 */

const TYPING_DELAY_MS = 200;

/**
 * @param {HTMLTextAreaElement} textArea
 * @param {number} start
 * @param {number} end
 */
function selectText(textArea, start, end) {
  // Browsers scroll to a caret when the control gets the focus, but not to a selection.
  textArea.setSelectionRange(start, start);
  textArea.focus();
  textArea.setSelectionRange(start, end);
}

/**
 * @param {ImportFormProps} props
 * @param {Ref<HTMLTextAreaElement>} textAreaRef
 * @param {(text: string) => void} onTyped Called first, unless the change is a paste.
 */
function renderTextInput({ draft, onDraftChange }, textAreaRef, onTyped) {
  const handleInput = (/** @type {InputEvent} */ { target, inputType }) => {
    const { value } = /** @type {HTMLTextAreaElement} */ (target);
    if (inputType !== "insertFromPaste") onTyped(value);
    onDraftChange({ pastedText: value });
  };
  return html`<label class="un-field paste"><span>${translate("page.add.paste")}</span>
    <textarea rows="5" autofocus spellcheck="false" placeholder=${translate("page.add.example")}
      ${ref(textAreaRef)} .value=${draft.pastedText} @input=${handleInput}></textarea></label>`;
}

/** @param {ImportFormProps} props */
function renderFileInput({ draft, onDraftChange, onFilesSelected }) {
  const fileCount = draft.fileTexts.length;
  const handleChange = (/** @type {Event} */ event) => onFilesSelected(takeSelectedFiles(event));
  const handleClear = () => onDraftChange({ fileTexts: [] });
  return html`<div class="un-buttons">
    <label class="un-button file">${translate("page.add.files")}<input type="file" multiple
      @change=${handleChange}></label>
    ${
      fileCount
        ? html`<span class="un-facts">${translatePlural("page.add.brought", fileCount)}</span>
            <button type="button" class="un-link" @click=${handleClear}>
              ${translate("ui.roster.clear")}</button>`
        : html`<span class="un-facts">${translate("page.add.drop")}</span>`
    }
  </div>`;
}

/**
 * Separate the campaign files in `sources` from the other `texts`.
 * @param {App} app
 * @param {ImportTexts} sources
 */
async function classifySources(app, sources) {
  const isCampaign = await Promise.all(sources.map((source) => isCampaignSource(app, source)));
  return {
    campaigns: sources.filter((_, index) => isCampaign[index]),
    texts: sources.filter((_, index) => !isCampaign[index]),
  };
}

/**
 * @param {App} app
 * @param {SourceText} source
 */
function renderCampaignOffer(app, source) {
  const { name } = source;
  const action = {
    label: translate("page.add.openCampaign"),
    run: () => importCampaign(app, source),
  };
  return html`<div class="un-listed">
    <p role="status">${name ? translate("page.add.campaignFile", { name }) : translate("page.add.campaignText")}</p>
    ${renderActionButton(action, "un-button")}
  </div>`;
}

/** The inputs for pasted text and files, followed by a preview of the characters in them. */
export const renderImportForm = defineComponent((rerender) => {
  /** @type {AsyncResource<Awaited<ReturnType<typeof classifySources>>>} */
  const sourcesResource = new AsyncResource(rerender);
  /** @type {Ref<HTMLTextAreaElement>} */
  const textAreaRef = createRef();
  /** @type {string | undefined} Only typing delays the preview. A paste or a file does not. */
  let typedText;
  const handleTyped = (/** @type {string} */ text) => {
    typedText = text;
  };

  /**
   * @param {App} app
   * @param {ImportDraft} draft
   */
  function loadSources(app, { pastedText, fileTexts }) {
    const texts = pastedText.trim() ? [...fileTexts, { text: pastedText }] : fileTexts;
    const load = () => classifySources(app, texts);
    const delayMs = pastedText === typedText ? TYPING_DELAY_MS : 0;
    sourcesResource.loadOnChange([pastedText, fileTexts], load, delayMs);
  }

  /** @param {string} sourceText */
  function findSource(sourceText) {
    const textArea = textAreaRef.value;
    const start = textArea?.value.indexOf(sourceText) ?? -1;
    if (!textArea || start < 0) return undefined;
    return () => selectText(textArea, start, start + sourceText.length);
  }

  /**
   * @param {App} app
   * @param {ImportFormProps} props
   */
  function renderPreview(app, { draft: { answers }, onAdded }) {
    const texts = sourcesResource.value?.texts;
    if (!texts?.length) return html`<p class="un-aside">${translate("page.add.forms")}</p>`;
    const isStale = sourcesResource.isPending;
    return renderImportPreview(app, { texts, answers, onAdded, isStale, findSource });
  }

  return (/** @type {App} */ app, /** @type {ImportFormProps} */ props) => {
    const { draft, onDraftChange } = props;
    loadSources(app, draft);
    return html`${app.options.renderImportSource?.((fileTexts) => onDraftChange({ fileTexts }))}
      ${renderTextInput(props, textAreaRef, handleTyped)} ${renderFileInput(props)}
      ${draft.fileErrors.map(renderError)} ${renderError(sourcesResource.errorMessage)}
      ${sourcesResource.value?.campaigns.map((source) => renderCampaignOffer(app, source))}
      ${renderPreview(app, props)}`;
  };
});
