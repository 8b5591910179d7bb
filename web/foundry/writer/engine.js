/** Calls Python in its Worker. The Worker holds no world state, so a restart loses nothing. */

import { Engine } from "../../engine/client.js";
import { formatMessage, translate } from "../../shared/i18n.js";
import { showNotification } from "../common/notifications.js";
import { reportStorageProblem } from "./storage-problems.js";
import { WorldReader } from "./world-reader.js";

/** @import { Operation, WriterRequest } from "../common/socket-messages.js" */

/** @type {Engine<Record<Operation, [object, { missing_keys?: string[] }]>> | undefined} */
let engine;
/** A command is sent again with each batch of dice, and then reads at least the same records. */
let previousAttempt = { requestId: "", keys: /** @type {string[]} */ ([]) };

/** Return the engine, after starting it if it has not started or has failed. */
export function startEngine() {
  if (engine?.state === "failed") engine.restart();
  if (engine) return engine;
  engine = new Engine({ baseUrl: new URL("../runtime/", import.meta.url) });
  engine.onStorageProblems = (problems) => problems.forEach(reportStorageProblem);
  engine.addEventListener("change", () => {
    const problem = engine?.error && formatMessage(engine.error.userMessage);
    if (problem) showNotification("error", translate("foundry.error.engine", { problem }));
  });
  return engine;
}

/** Await this before reading the world, which may change while the engine starts. */
export async function waitForEngine() {
  const engine = startEngine();
  if (engine.state !== "starting") return;
  await new Promise((resolve) => engine.addEventListener("change", resolve, { once: true }));
  if (engine.error) throw engine.error;
}

/**
 * Send `request` with a snapshot of the world. While Python responds with `missing_keys`, add those
 * records and actors to the snapshot and send it again.
 * @param {WriterRequest} request
 * @param {object} context
 * @param {User} context.user The sender of `request`.
 * @param {string} context.writeId
 * @param {boolean} context.isWrite Whether the operation commits, and so refreshes cards.
 * @returns {Promise<{ result: object, startClock: number }>} `startClock` is the snapshot's clock.
 */
export async function callEngine(request, { user, writeId, isWrite }) {
  const { id: requestId, operation, parameters, sceneId } = request;
  const reader = new WorldReader(sceneId, { shouldPreloadCards: isWrite });
  const keys = previousAttempt.requestId === requestId ? [...previousAttempt.keys] : [];
  if (isWrite) previousAttempt = { requestId, keys };
  reader.loadRecords(keys);
  const world = reader.snapshot;
  const sender = { name: user.name, owns: user.isGM ? null : reader.listOwnedIds(user) };
  // `parameters` comes first, so that it cannot override the values that the writer supplies.
  const engineRequest = { ...parameters, world, sender, write_id: writeId };
  while (true) {
    const result = await startEngine().call(operation, engineRequest);
    if (!result.missing_keys) return { result, startClock: world.clock };
    reader.loadRecords(result.missing_keys);
    keys.push(...result.missing_keys);
  }
}
