/**
 * Documents are compressed in shards. Documents whose keys differ only in the last character share
 * a shard: they are similar, and a write changes few.
 */

/** @import { Documents } from "../../protocol/rpc.js" */

export const EMPTY_SHARD = "";
/** Ends the key of a document that holds an undecodable shard. `py_rules` sets it aside. */
const UNREADABLE_KEY_SUFFIX = "?";

/** @param {string} documentKey */
export const getShardName = (documentKey) => documentKey.slice(0, -1);

/** @param {unknown} value */
export const convertToText = (value) => (typeof value === "string" ? value : JSON.stringify(value));

/**
 * A `Blob` or a `Response` would take several tasks, and longer than compressing a shard does.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {CompressionStream | DecompressionStream} transform
 */
async function transformBytes(bytes, transform) {
  const source = new ReadableStream({
    start(controller) {
      controller.enqueue(bytes);
      controller.close();
    },
  });
  /** @type {Uint8Array[]} */
  const chunks = [];
  const sink = new WritableStream({ write: (chunk) => void chunks.push(chunk) });
  await source.pipeThrough(transform).pipeTo(sink);
  return chunks;
}

/**
 * Return `documents` as deflated JSON in base64.
 * @param {Documents} documents
 */
export async function encodeShard(documents) {
  if (!Object.keys(documents).length) return EMPTY_SHARD;
  const jsonBytes = new TextEncoder().encode(JSON.stringify(documents));
  const chunks = await transformBytes(jsonBytes, new CompressionStream("deflate"));
  const toBinaryString = (/** @type {Uint8Array} */ chunk) =>
    Array.from(chunk, (byte) => String.fromCharCode(byte)).join("");
  return btoa(chunks.map(toBinaryString).join(""));
}

/**
 * Return the documents in `storedValue`. If it is damaged or absent, return it as one document of
 * the same shard, so that a later write to the shard keeps it.
 * @param {string} shardName
 * @param {unknown} storedValue
 * @returns {Promise<Documents>}
 */
export async function decodeShard(shardName, storedValue) {
  const shard = convertToText(storedValue ?? "");
  try {
    const bytes = Uint8Array.from(atob(shard), (character) => character.charCodeAt(0));
    const chunks = await transformBytes(bytes, new DecompressionStream("deflate"));
    const decoder = new TextDecoder();
    const json = chunks.map((chunk) => decoder.decode(chunk, { stream: true })).join("");
    const entries = Object.entries(JSON.parse(json));
    return Object.fromEntries(entries.map(([key, value]) => [key, convertToText(value)]));
  } catch {
    return { [shardName + UNREADABLE_KEY_SUFFIX]: shard };
  }
}
