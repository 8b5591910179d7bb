/** A fake of Roll20's `/roll`: its formula, and the message that it adds to the chat log. */

const FORMULA_PATTERN = /^(\d*)d(\d+)(kh1)?([+-]\d+)?(?:\s+(.*))?$/;

/** Roll `formula`. Each die takes the next of `queuedResults`, or else its highest face. */
export function rollFormula(formula, queuedResults) {
  const [, count, faces, keepHighest, modifier, comment = ""] = FORMULA_PATTERN.exec(formula);
  const results = Array.from({ length: count || 1 }, () => queuedResults.shift() ?? Number(faces));
  const sum = keepHighest ? Math.max(...results) : results.reduce((total, die) => total + die, 0);
  const expression = formula.slice(0, formula.length - comment.length).trim();
  return { formula, expression, faces, results, total: sum + Number(modifier ?? 0) };
}

export function createDiv(className, ...children) {
  const element = Object.assign(document.createElement("div"), { className });
  element.append(...children);
  return element;
}

/** Return the children of a `.rollresult`. Whether Roll20 shows a roll's comment is unverified. */
export function renderRoll({ formula, expression, faces, results, total }, showsComment) {
  const dice = results.map((result) =>
    createDiv(`diceroll d${faces}`, createDiv("dicon", createDiv("didroll", result))),
  );
  return [
    createDiv("formula", `rolling ${showsComment ? formula : expression}`),
    createDiv("formula formattedformula", createDiv("dicegrouping", "(", ...dice, ")")),
    createDiv("rolled", total),
  ];
}
