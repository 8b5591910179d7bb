/** Stores a command's changes: first in the journal store as a pending write, then in the world. */

import { getErrorMessage, UserError } from "../../shared/errors.js";
import { translate } from "../../shared/i18n.js";
import { findActor } from "../common/actors.js";
import { showNotification } from "../common/notifications.js";
import { getOwnFlag } from "../common/state-flag.js";
import { writeActorChanges } from "./actor-updates.js";
import { broadcastChanges } from "./audiences.js";
import { deleteDuplicateMessages, listOutdatedCards, writeChatMessages } from "./chat-updates.js";
import {
  backUpSettings,
  clearPendingWrite,
  createArchivePage,
  createDeletions,
  readPendingWrite,
  updateTermData,
} from "./journal-store.js";
import {
  createUpdatedWatchList,
  forgetLateEffects,
  getIntendedTime,
  hasLateWrites,
  listActorRepairs,
  readWatchList,
  recordWatchedTime,
  serializeWatchList,
  writeClock,
} from "./late-writes.js";
import { acquireTerm, beginWrite, requireTerm, TermLostError } from "./terms.js";

/** @import { CardViews, WorldCommitResponse } from "../../protocol/rpc.js" */
/** @import { PendingWrite } from "../common/documents.js" */
/** @import { WriterRequest } from "../common/socket-messages.js" */

/**
 * If `promise` rejects because a write failed, reject with a `UserError` that includes the cause.
 * @param {string} messageKey
 * @param {Promise<unknown>} promise
 */
export function rethrowAsUserError(messageKey, promise) {
  return promise.catch((error) => {
    if (error instanceof TermLostError) throw error;
    const cause = error instanceof UserError ? error.userMessage : getErrorMessage(error);
    throw new UserError({ key: messageKey, values: { cause } });
  });
}

/**
 * Every step is idempotent, so this may run again after a failure.
 * @param {PendingWrite} pendingWrite
 */
async function applyPendingWrite(pendingWrite) {
  forgetLateEffects(pendingWrite.actors);
  await writeActorChanges(pendingWrite.actors, requireTerm);
  await writeClock(pendingWrite.clock, requireTerm());
  await writeChatMessages(pendingWrite);
  requireTerm();
  await backUpSettings();
  requireTerm();
  await clearPendingWrite();
}

/**
 * Restore the actors and the clock after a late write, as a pending write like any other.
 * @param {CardViews[]} cards The cards to restore too.
 */
async function revertLateWrites(cards) {
  if (!cards.length && !hasLateWrites()) return;
  /** @type {PendingWrite} */
  const pendingWrite = {
    stamp: foundry.utils.randomID(),
    actors: listActorRepairs(),
    cards,
    cues: [],
    rolled: false,
    clock: { from: game.time.worldTime, to: getIntendedTime() },
  };
  await beginWrite({}, pendingWrite, { watchList: readWatchList() });
  await applyPendingWrite(pendingWrite);
}

/** Complete the pending write, if a failure or a former writer left one, and revert late writes. */
export async function recoverWrites() {
  if (!readPendingWrite() && !hasLateWrites()) return;
  await rethrowAsUserError("foundry.error.stuck", acquireTerm());
  const pendingWrite = readPendingWrite();
  if (pendingWrite) {
    await rethrowAsUserError("foundry.error.stuck", applyPendingWrite(pendingWrite));
    showNotification("info", translate("foundry.completed"));
  }
  await rethrowAsUserError("foundry.error.stuck", revertLateWrites([]));
  Hooks.callAll("unnerved.redraw");
}

/** Revert every late write. Unlike `recoverWrites`, this covers the chat, which no command reads. */
export async function repairLateWrites() {
  const watchList = readWatchList();
  if (!watchList || readPendingWrite()) return;
  await revertLateWrites(listOutdatedCards(watchList));
  requireTerm();
  await deleteDuplicateMessages(watchList);
  requireTerm();
  await recordWatchedTime();
}

/** @param {string[]} keys The keys of records that will never change again. */
async function archiveRecords(keys) {
  if (!keys.length) return;
  requireTerm();
  const archivedKeys = await createArchivePage(keys);
  requireTerm();
  if (archivedKeys.length) await updateTermData({ records: createDeletions(archivedKeys) });
}

/**
 * Return whether `changes` has anything to store, apart from effects.
 * @param {WorldCommitResponse} changes
 */
export function needsCommit(changes) {
  const hasChangedFlag = changes.actors.some(({ id, flag }) => {
    const actor = findActor(id);
    return actor && getOwnFlag(actor) !== flag;
  });
  if (hasChangedFlag || Object.keys(changes.writes).length) return true;
  const watchList = createUpdatedWatchList(changes);
  return serializeWatchList(watchList) !== serializeWatchList(readWatchList());
}

/**
 * A `TermLostError` means that the command may or may not be stored. It is safe to send again.
 * @param {WorldCommitResponse} changes
 * @param {object} context
 * @param {WriterRequest} context.request The request that produced `changes`.
 * @param {string} context.writeId
 * @param {number} context.startClock The world time that Python was given.
 */
export async function commitChanges(changes, { request, writeId, startClock }) {
  const { writes, actors, cards, cues } = changes;
  const { dice } = /** @type {{ dice?: object }} */ (request.parameters);
  /** @type {PendingWrite} */
  const pendingWrite = {
    stamp: writeId,
    actors,
    cards,
    cues,
    rolled: Object.keys(dice ?? {}).length > 0,
    clock: { from: startClock, to: changes.clock },
  };
  const hasRecords = Object.keys(writes).length > 0;
  const context = {
    requestId: hasRecords ? request.id : undefined,
    watchList: createUpdatedWatchList(changes),
  };
  await rethrowAsUserError("foundry.error.unsaved", beginWrite(writes, pendingWrite, context));
  try {
    await rethrowAsUserError("foundry.error.halfway", applyPendingWrite(pendingWrite));
  } catch (error) {
    // The command counts, and the next writer completes it.
    if (!(error instanceof TermLostError)) throw error;
  }
  if (hasRecords && request.operation !== "refresh_views") broadcastChanges(changes);
  // Archiving is only an optimization: a record that is not archived can still be read.
  await archiveRecords(changes.keys_to_archive).catch(console.warn);
}
