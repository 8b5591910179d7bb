/** DCC's dice chain, and `createRoll` with its modifier dialog. */

export const DICE_CHAIN = [3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 30];
export const formatSigned = (number) => (Number(number) < 0 ? "" : "+") + Number(number);
export const getFaceCount = (formula) => Number(formula.match(/d(\d+)/)[1]);

export const DiceChain = {
  /** `formula` needs a die count. A step past either end of the chain leaves it unchanged. */
  bumpDie: (formula, steps) =>
    formula.replace(/(\d+)d(\d+)/, (match, count, faces) => {
      const index = DICE_CHAIN.indexOf(Number(faces));
      return index >= 0 && DICE_CHAIN[index + steps]
        ? `${count}d${DICE_CHAIN[index + steps]}`
        : match;
    }),
};

const createRollFromFormulas = (formulas) => new Roll(formulas.join(""));

class RollModifierDialog extends foundry.applications.api.ApplicationV2 {
  static DEFAULT_OPTIONS = {
    classes: ["dcc", "roll-modifier"],
    tag: "form",
    window: { title: "Modify Roll" },
    actions: {
      applyPreset(_event, button) {
        this.element.elements["term-0"].value = button.dataset.formula;
      },
    },
    form: {
      closeOnSubmit: true,
      handler(_event, _form, { object }) {
        this.options.resolve(createRollFromFormulas(Object.values(object)));
      },
    },
  };

  /** Each term is a copy that shares its `presets`. */
  terms = this.options.getTerms().map((term) => ({ ...term }));

  async _renderHTML() {
    const { terms } = this;
    const renderField = ({ formula }, index) => `<input name="term-${index}" value="${formula}">`;
    const renderPreset = ({ label, formula }) =>
      `<button type="button" data-action="applyPreset" data-term="0" data-formula="${formula}">${label}</button>`;
    const parts = [...terms.map(renderField), ...(terms[0].presets ?? []).map(renderPreset)];
    return `${parts.join("")}<button type="submit">Roll</button>`;
  }

  _replaceHTML(html, content) {
    content.innerHTML = html;
  }

  _onClose() {
    this.options.resolve(null);
  }
}

export const DCCRoll = {
  /** Return a Roll or, with `showModifierDialog`, a promise of one (null if it is closed). */
  createRoll(terms, _data = {}, options = {}) {
    if (!options.showModifierDialog)
      return createRollFromFormulas(terms.map(({ formula }) => formula));
    // An application copies its options.
    const getTerms = () => terms;
    return new Promise((resolve) => new RollModifierDialog({ getTerms, resolve }).render(true));
  },
};
