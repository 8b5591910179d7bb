/** Identifies the rolls that DCC 0.70 makes after I/O or a click, without calling `createRoll`. */

import { wrapMethod } from "../common/wrap-method.js";
import { penalizeFormula } from "./die-penalty.js";
import {
  createContext,
  getActiveContext,
  getWaitingContext,
  resumeContext,
  startWaiting,
  stopWaiting,
} from "./roll-context.js";

/** @import { DiePenalty } from "./die-penalty.js" */
/** @import { PenaltyLookup } from "./penalized-call.js" */
/** @import { Wrapper } from "../common/wrap-method.js" */

/**
 * This method loads tables, and then reads `character` to plan the roll, with no `await` between
 * the plan and the roll. So a read of `character` marks the spell's own code.
 * @type {Wrapper<Actor>}
 */
function wrapTableSpell(wrapped, ...args) {
  const context = getActiveContext() ?? getWaitingContext()?.context;
  const { character } = /** @type {{ character?: object }} */ (args[0] ?? {});
  if (context?.actor !== this || !character) return wrapped(...args);
  stopWaiting(context);
  context.isSuspended = true;
  for (let [key, value] of Object.entries(character)) {
    Object.defineProperty(character, key, {
      get() {
        resumeContext(context);
        return value;
      },
      set(newValue) {
        value = newValue;
      },
    });
  }
  return wrapped(...args);
}

/**
 * Return the HTML of the grapple dialog with the penalized dice as labels. The options keep their
 * values, from which DCC builds the roll and decides which action die is spent.
 * @param {string} content
 * @param {DiePenalty} penalty
 */
function penalizeDieOptions(content, penalty) {
  const template = Object.assign(document.createElement("template"), { innerHTML: content });
  for (const option of template.content.querySelectorAll('select[name="actionDie"] option')) {
    option.textContent = penalizeFormula(option.textContent ?? "", penalty);
  }
  return template.innerHTML;
}

/**
 * A grapple rolls as soon as its own dialog is submitted.
 * @type {Wrapper<unknown>}
 */
function wrapGrappleDialog(wrapped, ...args) {
  const context = getActiveContext();
  if (context?.methodName !== "grapple") return wrapped(...args);
  const options = /** @type {{ content?: unknown }} */ (args[0]);
  if (context.call && typeof options.content === "string") {
    const content = penalizeDieOptions(options.content, context.call.rules.penalty);
    args[0] = { ...options, content };
  }
  return Promise.resolve(wrapped(...args)).then((choice) => {
    if (choice) startWaiting(context);
    return choice;
  });
}

/**
 * The check to stay mounted has no method. A button on a card rolls it, within the click's task.
 * @param {Event} event
 * @param {PenaltyLookup} getRules
 */
function handleMountCardClick({ target }, getRules) {
  const button = /** @type {Element} */ (target).closest('[data-action="rollStayMounted"]');
  const rider = button && fromUuidSync(button.getAttribute("data-actor-uuid") ?? "");
  if (!(rider instanceof Actor)) return;
  const context = createContext(rider, "mount", getRules(rider, "action"));
  startWaiting(context);
  setTimeout(() => stopWaiting(context));
}

/** @param {PenaltyLookup} getRules */
export function wrapDeferredRolls(getRules) {
  wrapMethod("CONFIG.Actor.documentClass.prototype", "_castViaCalculateSpellCheck", wrapTableSpell);
  if ("rollGrapple" in CONFIG.Actor.documentClass.prototype) {
    wrapMethod("foundry.applications.api.DialogV2", "prompt", wrapGrappleDialog);
  }
  Hooks.on("renderChatMessageHTML", (message, html) => {
    if (!message.flags.dcc?.mountSpooked) return;
    html.addEventListener("click", (event) => handleMountCardClick(event, getRules), true);
  });
}
