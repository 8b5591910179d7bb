/** Runs in Roll20's main world, the only one that can see the game's globals. */

import { serveChatBridge } from "./chat-bridge.js";
import { detectFeatures } from "./features.js";
import { handoutApi } from "./handouts.js";
import { connectRpc, createDocumentTransport } from "./rpc.js";
import { sleep } from "./sleep.js";
import { StorageLock } from "./storage-lock.js";
import { tokenApi } from "./tokens.js";

/** @import { BridgeApi, GameSnapshot, SheetResult } from "./rpc-interfaces.js" */

/** @typedef {{ id: string, attributes: Record<string, any>, [key: string]: any }} BackboneModel */

const ATTRIBUTES_TIMEOUT_MS = 8000;
/** Roll20 may never call back for an empty biography. */
const BIOGRAPHY_TIMEOUT_MS = 700;

/** @type {Record<string, any>} Roll20 guarantees none of these globals. */
const roll20 = window;

/** @type {WeakMap<BackboneModel, Promise<unknown>>} Cached, so a slow load delays only one read. */
const loadPromises = new WeakMap();
/** @type {WeakSet<BackboneModel>} Roll20 keeps a character's attributes current once loaded. */
const loadedCharacters = new WeakSet();

/**
 * @param {any} collection
 * @returns {BackboneModel[] | undefined}
 */
const getModels = (collection) =>
  Array.isArray(collection?.models) ? collection.models : undefined;

/** @returns {GameSnapshot} */
function getGameSnapshot() {
  const journal = getModels(roll20.Campaign?.characters)?.map(({ id, attributes }) => ({
    id,
    name: String(attributes?.name ?? ""),
    isArchived: Boolean(attributes?.archived),
    controllerIds: String(attributes?.controlledby ?? "")
      .split(",")
      .filter(Boolean),
  }));
  const players = getModels(roll20.Campaign?.players)?.map(({ id, attributes }) => ({
    id,
    name: String(attributes?.displayname ?? ""),
    isOffline: attributes?.online === false,
  }));
  return {
    id: roll20.campaign_id ? String(roll20.campaign_id) : null,
    name: document.title.replace(/\s*\|\s*Roll20.*$/, ""),
    isGm: roll20.is_gm === undefined ? null : Boolean(roll20.is_gm),
    currentPlayerId: roll20.d20_player_id ?? null,
    journal: journal ?? null,
    players: players ?? null,
  };
}

/**
 * Make Roll20 load the attributes and biography of `character`. Resolve once each has loaded,
 * failed or timed out.
 * @param {BackboneModel} character
 */
function loadCharacter(character) {
  const { attribs } = character;
  attribs.backboneFirebase ??= new roll20.BackboneFirebase(attribs);
  const attributesPromise = attribs.backboneFirebase.reference
    .once("value")
    .then(() => loadedCharacters.add(character));
  const biographyPromise = new Promise((resolve) => {
    if (character._getLatestBlob) character._getLatestBlob("bio", resolve);
    else resolve(null);
  });
  return Promise.allSettled([
    Promise.race([attributesPromise, sleep(ATTRIBUTES_TIMEOUT_MS)]),
    Promise.race([biographyPromise, sleep(BIOGRAPHY_TIMEOUT_MS)]),
  ]);
}

/**
 * Return `character` in the VTT Enhancement Suite's export format, which `py_rules` parses.
 * @param {BackboneModel} character
 */
function serializeCharacter({ id, attributes, attribs, _blobcache }) {
  const character = {
    oldId: id,
    name: attributes.name,
    bio: _blobcache?.bio ?? "",
    attribs: attribs.models.map(
      (/** @type {BackboneModel} */ { attributes: { name, current, max } }) => ({
        name,
        current,
        max,
      }),
    ),
  };
  return JSON.stringify({ schema_version: 3, type: "character", character });
}

/**
 * @param {string} id
 * @returns {Promise<SheetResult>}
 */
async function readSheet(id) {
  const character = getModels(roll20.Campaign?.characters)?.find((model) => model.id === id);
  if (!character) return { id, error: "notFound" };
  try {
    if (!loadPromises.has(character)) loadPromises.set(character, loadCharacter(character));
    await loadPromises.get(character);
    if (!loadedCharacters.has(character)) return { id, error: "timeout" };
    return { id, text: serializeCharacter(character) };
  } catch {
    return { id, error: "loaderMissing" };
  }
}

const storageLock = new StorageLock();

/** @type {BridgeApi} */
const bridgeApi = {
  getGameSnapshot,
  detectFeatures,
  ...handoutApi,
  ...tokenApi,
  acquireStorageLock: () => storageLock.acquire(),
  releaseStorageLock: () => storageLock.release(),
  readSheets: (characterIds) => Promise.all(characterIds.map(readSheet)),
};

connectRpc(createDocumentTransport("bridge", "editor"), bridgeApi, []);
serveChatBridge();
