/**
 * A copy of the table as the text of a handout: `UNNERVED-TABLE.checksum.header.shards.END`. The
 * shards are copied as they are stored, so a write compresses only the header. The text has no
 * character that URI decoding or HTML would change.
 */

import { decodeShard, encodeShard } from "../shards.js";

/** @import { HandoutState } from "../../../protocol/rpc.js" */

/**
 * @typedef {object} Envelope
 * @property {string} summary Written and read by `py_rules`.
 * @property {string} handoutId The handout that it was written to.
 * @property {number} savedTime
 * @property {string[]} decisions See `getDecisionsKey`.
 * @property {Record<string, string>} shards By name.
 */

/** @typedef {{ state: HandoutState, envelope?: Envelope, checksum?: string }} HandoutContent */

const PREFIX = "UNNERVED-TABLE.";
const SUFFIX = ".END";
const MARKUP_PATTERN = /<[^<>]*>|&nbsp;|\s/g;
const NON_BASE64_PATTERN = /[^A-Za-z0-9+/=]/g;

/** @param {string} text */
async function computeChecksum(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return new DataView(digest).getBigUint64(0).toString(16);
}

/** @param {Envelope} envelope */
export async function encodeEnvelope({ shards, ...fields }) {
  const header = JSON.stringify({ ...fields, shardNames: Object.keys(shards) });
  // Only a shard that is already damaged has other characters.
  const parts = Object.values(shards).map((shard) => shard.replace(NON_BASE64_PATTERN, ""));
  const body = [await encodeShard({ header }), ...parts].join(".");
  const checksum = await computeChecksum(body);
  return { text: `${PREFIX}${checksum}.${body}${SUFFIX}`, checksum };
}

/**
 * @param {string} body
 * @returns {Promise<Envelope>} Rejects if the header is malformed.
 */
async function decodeBody(body) {
  const [headerShard, ...parts] = body.split(".");
  const { header = "" } = await decodeShard("", headerShard);
  const { summary, handoutId, savedTime, decisions, shardNames } = JSON.parse(header);
  return {
    summary: String(summary),
    handoutId: String(handoutId),
    savedTime: new Date(savedTime).getTime() || 0,
    decisions: decisions.map(String),
    shards: Object.fromEntries(parts.map((shard, index) => [shardNames[index], shard])),
  };
}

/**
 * @param {string} blob Roll20's editor wraps it in HTML and applies `escape` when the GM saves it.
 * @returns {Promise<HandoutContent>}
 */
export async function decodeEnvelope(blob) {
  const text = unescape(blob).replace(MARKUP_PATTERN, "");
  if (!text) return { state: "empty" };
  const start = text.indexOf(PREFIX);
  const end = text.lastIndexOf(SUFFIX);
  const bodyStart = text.indexOf(".", start + PREFIX.length) + 1;
  const checksum = text.slice(start + PREFIX.length, bodyStart - 1);
  const body = text.slice(bodyStart, end);
  if (start < 0 || checksum !== (await computeChecksum(body))) return { state: "damaged" };
  const state = start === 0 && text.endsWith(SUFFIX) ? "intact" : "edited";
  return decodeBody(body).then(
    (envelope) => ({ state, envelope, checksum }),
    () => ({ state: "damaged" }),
  );
}
