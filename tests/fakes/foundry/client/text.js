import { fromUuidSync } from "./database.js";
import { Roll } from "./dice.js";

export const INLINE_ROLL_PATTERN = /\[\[(\/[a-z]+\s)?(.*?)]{2,3}(?:{([^}]+)})?/gi;

function createLink(className, text) {
  return Object.assign(document.createElement("a"), { className, textContent: text });
}

/** Return null, which leaves the text unchanged, unless it is a formula or a core roll command. */
async function enrichInlineRoll([, command, formula, label]) {
  if (command) {
    const rollCommandPattern =
      /^\/(r|roll|gmr|gmroll|br|broll|blindroll|sr|selfroll|pr|publicroll)\s/i;
    return rollCommandPattern.test(command) ? createLink("inline-roll", label ?? formula) : null;
  }
  if (!Roll.validate(formula)) return null;
  const roll = await new Roll(formula).evaluate({ allowInteractive: false });
  return createLink("inline-roll inline-result", roll.total);
}

const enrichContentLink = ([, uuid, label]) =>
  createLink("content-link", label ?? fromUuidSync(uuid)?.name ?? uuid);

async function replaceText(root, { pattern, enricher, id, onRender }, options) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  for (const node of nodes) {
    for (const match of [...node.data.matchAll(pattern)].reverse()) {
      let element = await enricher(match, options);
      if (!element) continue;
      if (id && onRender) {
        const wrapper = document.createElement("enriched-content");
        wrapper.setAttribute("enricher", id);
        wrapper.append(element);
        element = wrapper;
      }
      node.splitText(match.index + match[0].length);
      node.splitText(match.index).replaceWith(element);
    }
  }
}

customElements.define(
  "enriched-content",
  class extends HTMLElement {
    connectedCallback() {
      const config = CONFIG.TextEditor.enrichers.find(
        ({ id }) => id === this.getAttribute("enricher"),
      );
      config?.onRender(this);
    }
  },
);

export const TextEditor = {
  get implementation() {
    return TextEditor;
  },

  /** Core's enrichers run first. The result is a string, so event listeners are lost. */
  async enrichHTML(content, options = {}) {
    const { documents = true, links = true, rolls = true, custom = true } = options;
    const root = document.createElement("div");
    root.innerHTML = content ?? "";
    const enricherConfigs = [
      documents && { pattern: /@UUID\[([^\]]+)](?:{([^}]+)})?/g, enricher: enrichContentLink },
      links && {
        pattern: /https?:\/\/[^\s<]+/gi,
        enricher: ([url]) => createLink("hyperlink", url),
      },
      rolls && { pattern: INLINE_ROLL_PATTERN, enricher: enrichInlineRoll },
      ...(custom ? CONFIG.TextEditor.enrichers : []),
    ];
    for (const config of enricherConfigs.filter(Boolean)) await replaceText(root, config, options);
    return root.innerHTML;
  },
};
