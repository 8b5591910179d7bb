/**
 * Runs in Roll20's main world. It takes our commands out of whatever this browser is about to send
 * to chat, such as a macro. Messages that arrive, from a player or from history, never pass here.
 */

import { parseCommandLine } from "./command-lines.js";
import { connectRpc, createDocumentTransport } from "./rpc.js";

/** @import { ChatBridgeApi, MacroCommand, MacroListenerApi, RpcProxy } from "./rpc-interfaces.js" */

/**
 * A macro, or a character's ability.
 * @typedef {{ id: string, name: string, action: string, isOwn: boolean }} Macro
 */

const MAX_MACRO_DEPTH = 5;
const MACRO_CALL_PATTERN = /^#(\S+)$/;
const ABILITY_CALL_PATTERN = /^%\{([^|}]+)\|([^}]+)\}$/;

/** @type {Record<string, any>} Roll20 guarantees none of these globals. */
const roll20 = window;
/** @type {WeakSet<object>} */
const interceptedChats = new WeakSet();

/** The legacy engine may have `d20` as a global. Jumpgate has it on the current player. */
export const findTextChat = () => roll20.d20?.textchat ?? roll20.currentPlayer?.d20?.textchat;

/**
 * @param {any} collection
 * @param {boolean} isOwn Whether only a GM can have written them.
 * @returns {Macro[]}
 */
function listMacros(collection, isOwn) {
  return (collection?.models ?? []).map((/** @type {any} */ { id, attributes }) => ({
    id,
    name: String(attributes?.name),
    action: String(attributes?.action ?? ""),
    isOwn,
  }));
}

const listGmMacros = () => listMacros(roll20.currentPlayer?.macros, true);

/** @returns {any[]} */
const listCharacters = () => roll20.Campaign?.characters?.models ?? [];

/** @param {any} character */
function listAbilities({ abilities, attributes }) {
  return listMacros(abilities, ["", roll20.d20_player_id].includes(attributes?.controlledby ?? ""));
}

/**
 * Return the macro that `line` calls, if it does nothing else.
 * @param {string} line
 */
function findCalledMacro(line) {
  const [, macroName] = MACRO_CALL_PATTERN.exec(line) ?? [];
  if (macroName) return listGmMacros().find(({ name }) => name === macroName);
  const [, characterKey, abilityKey] = ABILITY_CALL_PATTERN.exec(line) ?? [];
  if (!characterKey) return undefined;
  return listCharacters()
    .filter(({ id, attributes }) => [id, attributes?.name].includes(characterKey))
    .flatMap(listAbilities)
    .find(({ id, name }) => id === abilityKey || name === abilityKey);
}

/** @param {string} command */
function isInOwnMacro(command) {
  return [...listGmMacros(), ...listCharacters().flatMap(listAbilities)].some(
    ({ action, isOwn }) => isOwn && action.split("\n").map(parseCommandLine).includes(command),
  );
}

/**
 * Separate the commands in `text`, and in the macros that it calls, from the other lines.
 * @param {string} text
 * @returns {{ commands: MacroCommand[], otherLines: string[] }}
 */
function splitCommands(text, depth = 0) {
  const commands = [];
  const otherLines = [];
  for (const line of text.split("\n")) {
    const command = parseCommandLine(line);
    const macro = depth < MAX_MACRO_DEPTH ? findCalledMacro(line.trim()) : undefined;
    const expansion = macro && splitCommands(macro.action, depth + 1);
    if (command) {
      commands.push({ command, isOwn: isInOwnMacro(command) });
    } else if (expansion?.commands.length) {
      commands.push(...expansion.commands);
      otherLines.push(...expansion.otherLines);
    } else {
      otherLines.push(line);
    }
  }
  return { commands, otherLines };
}

/**
 * @param {any} textChat
 * @param {RpcProxy<MacroListenerApi>} listener
 */
function interceptChatInput(textChat, listener) {
  const { doChatInput } = textChat;
  interceptedChats.add(textChat);
  textChat.doChatInput = function (/** @type {unknown} */ text, /** @type {unknown[]} */ ...args) {
    // Jumpgate also passes objects and null.
    const { commands, otherLines } = splitCommands(typeof text === "string" ? text : "");
    if (!commands.length) return doChatInput.call(this, text, ...args);
    listener.handleMacroCommands(commands);
    const otherText = otherLines.join("\n");
    return otherText.trim() ? doChatInput.call(this, otherText, ...args) : undefined;
  };
}

export function serveChatBridge() {
  /** @type {ChatBridgeApi} */
  const api = {
    attachToChat() {
      const textChat = findTextChat();
      const canIntercept = typeof textChat?.doChatInput === "function";
      if (canIntercept && roll20.is_gm !== false && !interceptedChats.has(textChat)) {
        interceptChatInput(textChat, listener);
      }
      const flag = textChat?.chatstartingup;
      return {
        isLoadingHistory: flag === undefined ? null : Boolean(flag),
        hasUnusableMacros:
          !canIntercept &&
          listGmMacros().some(({ action }) => action.split("\n").some(parseCommandLine)),
      };
    },
  };
  /** @type {RpcProxy<MacroListenerApi>} */
  const listener = connectRpc(createDocumentTransport("chat-bridge", "chat-editor"), api, [
    "handleMacroCommands",
  ]);
}
