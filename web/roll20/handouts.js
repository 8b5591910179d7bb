/** Reads and writes the handouts that hold copies of the table. It runs in Roll20's main world. */

import { sleep } from "./sleep.js";

/** @import { HandoutApi } from "./handout-interfaces.js" */

/** A copy is found by its name or its tag, so neither is translated. */
const HANDOUT_NAME = "Unnerved table backup";
const HANDOUT_TAG = "unnerved-backup";
/** Roll20 may never call back for an empty blob, so a handout without a copy holds this text. */
const PLACEHOLDER = "UNNERVED-EMPTY";
const TIMEOUT_MS = 8000;

/** @type {Record<string, any>} Roll20 guarantees none of these globals. */
const roll20 = window;

/** @type {Promise<any> | null} A retry waits for it, or each would add a handout while offline. */
let pendingCreation = null;

/** @param {string} id */
function getHandout(id) {
  const handout = roll20.Campaign.handouts.models.find(
    (/** @type {{ id: string }} */ model) => model.id === id,
  );
  if (!handout) throw new Error(`No handout has the id ${id}.`);
  return handout;
}

/**
 * Roll20 sends the GM notes of a handout to every player who can see or edit it.
 * @param {Record<string, unknown>} attributes
 */
const isShared = ({ inplayerjournals, controlledby }) => Boolean(inplayerjournals || controlledby);

/**
 * `writeBlobs` makes the two timestamps equal, and an announcement advances one by 1 ms.
 * @param {Record<string, unknown>} attributes
 */
const isWriteAnnounced = ({ notes, gmnotes }) => Number(notes) === Number(gmnotes) + 1;

/**
 * @param {any} handout
 * @param {Record<string, string>} blobs
 */
function writeBlobs(handout, blobs) {
  handout.updateBlobs(blobs);
  // Other clients learn of a new blob from the timestamps among the attributes.
  const timestamp = Date.now();
  handout.save({ notes: timestamp, gmnotes: timestamp });
}

export function supportsHandouts() {
  const handouts = roll20.Campaign?.handouts;
  if (!Array.isArray(handouts?.models) || typeof handouts.create !== "function") return false;
  const sample = handouts.models[0];
  const methods = ["updateBlobs", "_getLatestBlob", "save"];
  return !sample || methods.every((method) => typeof sample[method] === "function");
}

/** @type {HandoutApi} */
export const handoutApi = {
  async waitForHandouts() {
    const loadPromise = roll20.Campaign?.handouts?.backboneFirebase?.reference?.once?.("value");
    await Promise.race([loadPromise, sleep(TIMEOUT_MS)]);
  },

  listHandouts(ownId) {
    if (!supportsHandouts()) return null;
    /** @type {{ id: string, attributes: Record<string, unknown> }[]} */
    const models = roll20.Campaign.handouts.models;
    return models
      .filter(
        ({ id, attributes: { name, tags } }) =>
          id === ownId || String(name).includes(HANDOUT_NAME) || String(tags).includes(HANDOUT_TAG),
      )
      .map(({ id, attributes }) => ({
        id,
        name: String(attributes.name),
        hasDefaultName: attributes.name === HANDOUT_NAME,
        isShared: isShared(attributes),
        isWriteAnnounced: isWriteAnnounced(attributes),
        stamp: `${isWriteAnnounced(attributes) ? attributes.gmnotes : attributes.notes}/${attributes.gmnotes}`,
      }));
  },

  async readHandout(id) {
    const handout = getHandout(id);
    // The cache holds what this client last wrote or read, whatever the server has.
    delete handout._blobcache?.gmnotes;
    /** @type {Promise<string>} */
    const textPromise = new Promise((resolve) => {
      handout._getLatestBlob("gmnotes", (/** @type {unknown} */ blob) =>
        resolve(String(blob ?? "").replace(PLACEHOLDER, "")),
      );
    });
    return Promise.race([textPromise, sleep(TIMEOUT_MS).then(() => null)]);
  },

  async createHandout(notes) {
    const attributes = {
      name: HANDOUT_NAME,
      tags: JSON.stringify([HANDOUT_TAG]),
      archived: true,
      inplayerjournals: "",
      controlledby: "",
    };
    pendingCreation ??= new Promise((success) => {
      roll20.Campaign.handouts.create(attributes, { success });
    });
    const handout = await Promise.race([pendingCreation, sleep(TIMEOUT_MS)]);
    if (!handout) throw new Error(`Roll20 created no handout within ${TIMEOUT_MS} ms.`);
    pendingCreation = null;
    writeBlobs(handout, { notes: escape(notes), gmnotes: PLACEHOLDER });
    return handout.id;
  },

  announceWrite(id) {
    const handout = getHandout(id);
    handout.save({ notes: Number(handout.attributes.gmnotes) + 1 });
  },

  writeHandout(id, text) {
    const handout = getHandout(id);
    // Checked in the same task as the write, since the sharing can change at any time.
    if (isShared(handout.attributes)) return false;
    writeBlobs(handout, { gmnotes: text });
    return true;
  },

  eraseHandout: (id) => writeBlobs(getHandout(id), { gmnotes: PLACEHOLDER }),
  deleteHandout: (id) => void getHandout(id).destroy(),
};
