/**
 * A fake of Roll20's chat. Each message lists the syntax in it that Roll20 would interpret, apart
 * from buttons and line breaks. `game.missing_features` removes what is unverified:
 * "text_chat", "history_flag", "chat_log", "roll_comments", "roll_authors" and "macro_calls".
 */

import { createDiv, renderRoll, rollFormula } from "./dice.js";
import { exposeChatModels, startMacros } from "./macros.js";

const INTERPRETED_SYNTAX = /\[\[|[@?%&^]\{|&#?\w+;?|(^|\s)#\S|\]\(|\*|``|<\w/g;
const BUTTON_PATTERN = /\[([^\]]*)\]\((![^)]*)\)/g;
const WHISPER_PATTERN = /^\/w (?:"([^"]*)"|(\S+)) (.*)/;
const ROLL_PATTERN = /^\/r(?:oll)? (.*)/;
const TEMPLATE_PREFIX = "&{template:default}";
const PUSH_ID_DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";

/** Return a Firebase push id: 8 digits of `time`, and 12 random ones. */
function createMessageId(time = Date.now()) {
  const timeDigits = Array.from({ length: 8 }, (_, index) => time / 64 ** (7 - index));
  const digits = [...timeDigits, ...crypto.getRandomValues(new Uint8Array(12))];
  return digits.map((digit) => PUSH_ID_DIGITS[Math.floor(digit) % 64]).join("");
}

/** Return the player ids that a whisper to `target`, a lowercase full or first name, reaches. */
function resolveRecipients(game, target) {
  const matchesTarget = (fullName) =>
    [fullName, fullName.split(" ")[0]].some((name) => name.toLowerCase() === target);
  if (target === "gm") return ["gm"];
  const player = game.players.find(({ displayname }) => matchesTarget(displayname));
  if (player) return [player.id];
  return game.characters.find(({ name }) => matchesTarget(name))?.controlledby.split(",") ?? [];
}

const listTemplateFields = (text) =>
  Array.from(text.matchAll(/\{\{(.*?)=(.*?)\}\}/g), ([, key, value]) => [key, value]);

const decodeTarget = (target) => target.replaceAll("&#13;", "\n");

/** In `rows`, a button is its label in brackets. `buttons` has each one's row, label and target. */
function parseMessage(game, line) {
  const [, quotedTarget, bareTarget, whisperText] = WHISPER_PATTERN.exec(line) ?? [];
  const text = whisperText ?? line;
  const recipients = whisperText
    ? resolveRecipients(game, (quotedTarget ?? bareTarget).toLowerCase())
    : ["all"];
  const plainText = text.replace(TEMPLATE_PREFIX, "").replace(BUTTON_PATTERN, "$1");
  const interpretedSyntax = plainText.match(INTERPRETED_SYNTAX) ?? [];
  if (!text.startsWith(TEMPLATE_PREFIX)) return { recipients, text, interpretedSyntax };
  const visibleText = text.replace(BUTTON_PATTERN, "[$1]").replaceAll("%NEWLINE%", "\0");
  const { name: title, ...rows } = Object.fromEntries(
    listTemplateFields(visibleText).map(([key, value]) => [key, value.replaceAll("\0", "\n")]),
  );
  const buttons = listTemplateFields(text).flatMap(([row, value]) =>
    Array.from(value.matchAll(BUTTON_PATTERN), ([, label, target]) => ({
      row,
      label,
      target: decodeTarget(target),
    })),
  );
  return { recipients, text, interpretedSyntax, title, rows, buttons };
}

function renderText(text) {
  const parts = text.replaceAll("%NEWLINE%", "\n").split(BUTTON_PATTERN);
  return parts.flatMap((part, index) => {
    if (index % 3 !== 1) return index % 3 ? [] : part;
    const link = Object.assign(document.createElement("a"), { textContent: part });
    link.setAttribute("href", decodeTarget(parts[index + 1]));
    return link;
  });
}

function renderMessage(game, { speaker, recipients, text, title }) {
  const isPublic = recipients[0] === "all";
  const recipientName = game.players.find(({ id }) => id === recipients[0])?.displayname ?? "GM";
  const element = createDiv(isPublic ? "message general" : "message private");
  element.append(`${isPublic ? speaker : `(To ${recipientName})`}: `);
  if (title === undefined) {
    element.append(...renderText(text));
    return element;
  }
  const table = element.appendChild(document.createElement("table"));
  table.createCaption().textContent = title;
  for (const cells of listTemplateFields(text).slice(1)) {
    const row = table.insertRow();
    for (const cell of cells) row.insertCell().append(...renderText(cell));
  }
  return element;
}

/** Move `elements`, with their listeners, into a new window. They return when it closes. */
function openPopout(...elements) {
  const sidebar = elements[0].parentElement;
  const popout = open("/editor/popoutchat", "ChatPopout", "width=350,height=700");
  popout.addEventListener("load", () => {
    popout.document.body.append(...elements);
    popout.addEventListener("pagehide", () => sidebar.append(...elements));
  });
}

/**
 * Activate the chat input. Every message that is shown is appended to `fakeRoll20.messages`. Return
 * the function that exposes the chat's models and replays `game.history`.
 */
export function startChat(game, fakeRoll20) {
  const isMissing = (feature) => game.missing_features?.includes(feature);
  const chatInput = document.querySelector("textarea");
  const log = document.getElementById("textchat").appendChild(createDiv("content"));
  if (isMissing("chat_log")) log.parentElement.id = "renamed-log";
  const speakerSelect = document.getElementById("speakingas");
  const [currentPlayer] = game.players;
  const speakerNames = [currentPlayer.displayname, ...game.characters.map(({ name }) => name)];
  speakerSelect.append(...speakerNames.map((name) => new Option(name)));
  fakeRoll20.hiddenLines = [];

  function showLine(line, { id, time, playerId, speaker, results = [] }) {
    if (line.startsWith("!")) return fakeRoll20.hiddenLines.push(line);
    speaker ??= game.players.find((player) => player.id === playerId).displayname;
    const message = { speaker, ...parseMessage(game, line) };
    const [, formula] = ROLL_PATTERN.exec(line) ?? [];
    const roll = formula && rollFormula(formula, [...results]);
    const element = roll
      ? createDiv("message rollresult", speaker, ...renderRoll(roll, !isMissing("roll_comments")))
      : renderMessage(game, message);
    element.dataset.messageid = id ?? createMessageId(time);
    if (roll && !isMissing("roll_authors")) element.dataset.playerid = playerId;
    fakeRoll20.messages.push(message);
    log.append(element);
    element.scrollIntoView();
  }

  /** Show what `playerId` sent from another browser. `results` are the faces of a roll. */
  fakeRoll20.receiveMessage = ({ text, ...details }) => {
    for (const line of text.split("\n")) showLine(line, details);
  };
  fakeRoll20.createMessageId = createMessageId;

  const textChat = {
    doChatInput(text) {
      const details = { playerId: currentPlayer.id, speaker: speakerSelect.value };
      const expandedText = text.replace(/^#(\S+)$/gm, (call, name) => game.macros?.[name] ?? call);
      for (const line of expandedText.split("\n").filter(Boolean)) showLine(line, details);
    },
    ...(isMissing("history_flag") ? {} : { chatstartingup: true }),
  };
  const sendText = (text) => textChat.doChatInput(text);

  function sendDraft() {
    sendText(chatInput.value.trim());
    chatInput.value = "";
    chatInput.focus();
  }

  document.querySelector("#textchat-input button").addEventListener("click", sendDraft);
  chatInput.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    sendDraft();
  });
  log.addEventListener("click", (event) => {
    event.preventDefault();
    const target = event.target.closest("a")?.getAttribute("href");
    if (target) sendText(target);
  });
  const popoutButton = Object.assign(document.createElement("button"), { textContent: "Pop out" });
  popoutButton.addEventListener("click", () =>
    openPopout(log.parentElement, chatInput.parentElement),
  );
  document.getElementById("editor").append(popoutButton);
  startMacros(game, sendText, isMissing);

  return () => {
    exposeChatModels(game, isMissing("text_chat") ? null : textChat);
    // The history arrives after the journal, and the flag is cleared in the same task.
    setTimeout(() => {
      for (const message of game.history ?? []) fakeRoll20.receiveMessage(message);
      if (textChat.chatstartingup) textChat.chatstartingup = false;
      fakeRoll20.isChatLoaded = true;
    }, game.history_delay_ms ?? 0);
  };
}
