/** Reads the `/roll` messages that Roll20 adds to its chat log. */

import { findChatLog } from "./chat-elements.js";
import { isElement } from "./dom.js";

/** @import { ObservedRoll } from "../../protocol/rpc.js" */

const ROLL_SELECTOR = "#textchat > .content > .message.rollresult";
/** The word "rolling", in whichever language. */
const FORMULA_PREFIX_PATTERN = /^\D*?\s(?=d?\d)/i;
/** A message's id is a Firebase push id, whose first digits are the server's time in ms. */
const PUSH_ID_DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";
const PUSH_ID_TIME_LENGTH = 8;
/** How far ahead of the server this computer's clock may be, if Roll20 also marks its history. */
const CLOCK_TOLERANCE_MS = 300_000;

/** @param {string} messageId */
function decodeMessageTime(messageId) {
  return [...messageId.slice(0, PUSH_ID_TIME_LENGTH)].reduce(
    (time, digit) => time * PUSH_ID_DIGITS.length + PUSH_ID_DIGITS.indexOf(digit),
    0,
  );
}

export class ChatLog {
  /** A message that is older is history. Every message is, until `finishHistory` is called. */
  #earliestLiveTime = Infinity;
  /** @type {Element | null} */
  #element = null;
  #observer;
  #handleRoll;

  /** @param {(roll: ObservedRoll) => void} handleRoll */
  constructor(handleRoll) {
    this.#handleRoll = handleRoll;
    this.#observer = new MutationObserver((records) => {
      for (const node of records.flatMap(({ addedNodes }) => [...addedNodes])) {
        if (isElement(node)) this.#readRolls(node);
      }
    });
  }

  /** Start observing the log, or its replacement if Roll20 has replaced it. */
  attach() {
    const element = findChatLog();
    if (!element || element === this.#element) return;
    this.#element = element;
    this.#observer.disconnect();
    this.#observer.observe(element, { childList: true, subtree: true });
    this.#readRolls(element, true);
  }

  /** @param {boolean} isConfirmed Whether Roll20 itself has said that its history is loaded. */
  finishHistory(isConfirmed) {
    this.#earliestLiveTime = performance.timeOrigin - (isConfirmed ? CLOCK_TOLERANCE_MS : 0);
  }

  /** @param {Element} root */
  #readRolls(root, isHistory = false) {
    const messages = root.matches(ROLL_SELECTOR) ? [root] : root.querySelectorAll(ROLL_SELECTOR);
    for (const message of messages) {
      const id = message.getAttribute("data-messageid") ?? "";
      const formula = message.querySelector(".formula:not(.formattedformula)")?.textContent ?? "";
      const dice = message.querySelectorAll(".diceroll .didroll");
      this.#handleRoll({
        id,
        player_id: message.getAttribute("data-playerid") ?? "",
        formula: formula.replace(FORMULA_PREFIX_PATTERN, ""),
        results: Array.from(dice, ({ textContent }) => Number(textContent) || 0),
        is_history: isHistory || (id ? decodeMessageTime(id) : Date.now()) < this.#earliestLiveTime,
      });
    }
  }
}
