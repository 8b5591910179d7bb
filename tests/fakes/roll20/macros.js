/** A fake of Roll20's macro bar, with the GM's macros and the characters' token actions. */

const createModels = (macros) => ({
  models: Object.entries(macros).map(([name, action]) => ({
    id: `-M${name}`,
    attributes: { name, action },
  })),
});

/**
 * Add a button for each macro. It is unverified whether Roll20's buttons send the macro's text or
 * a call to it, so the feature "macro_calls" can be removed to send the text.
 */
export function startMacros(game, sendText, isMissing) {
  const macroBar = Object.assign(document.createElement("div"), { id: "macrobar" });
  function addButton(name, action, call) {
    const button = Object.assign(document.createElement("button"), { textContent: name });
    button.addEventListener("click", () => sendText(isMissing("macro_calls") ? action : call));
    macroBar.append(button);
  }
  for (const [name, action] of Object.entries(game.macros ?? {})) {
    addButton(name, action, `#${name}`);
  }
  for (const { id, abilities = {} } of game.characters) {
    for (const [name, action] of Object.entries(abilities)) {
      addButton(name, action, `%{${id}|${name}}`);
    }
  }
  document.getElementById("editor").append(macroBar);
}

/** Add the macros and abilities to Roll20's models, and `textChat` to the engine's `d20`. */
export function exposeChatModels(game, textChat) {
  window.currentPlayer ??= {};
  window.currentPlayer.macros = createModels(game.macros ?? {});
  const d20Owner = game.engine === "legacy" ? window : window.currentPlayer;
  if (textChat) d20Owner.d20 = Object.assign(d20Owner.d20 ?? {}, { textchat: textChat });
  for (const model of window.Campaign?.characters.models ?? []) {
    const { abilities = {} } = game.characters.find(({ id }) => id === model.id);
    model.abilities = createModels(abilities);
  }
}
