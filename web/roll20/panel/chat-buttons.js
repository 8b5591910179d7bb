/**
 * The GM's buttons in chat. Anybody can post a link, so each button's target carries its action
 * with a signature. Nothing is stored, and a button still works after a reload.
 */

import { translate } from "../../shared/i18n.js";
import { BUTTON_PREFIX } from "../command-lines.js";
import { readHandshakeToken } from "../handshake.js";

/** @typedef {{ command: string } | { line: string }} ButtonAction A command, or a line to post. */

const ALGORITHM = { name: "HMAC", hash: "SHA-256" };

/** @param {string} text */
const encodeText = (text) => new TextEncoder().encode(text);

/**
 * Hexadecimal has no character that Roll20 would interpret.
 * @param {Uint8Array} bytes
 */
const encodeHex = (bytes) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} hex */
const decodeHex = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));

export class ButtonSigner {
  #keyPromise;

  /** @param {string} campaignId A button of one game is invalid in another. */
  constructor(campaignId) {
    this.#keyPromise = readHandshakeToken().then((token) => {
      const secret = encodeText(`${token} ${campaignId}`);
      return crypto.subtle.importKey("raw", secret, ALGORITHM, false, ["sign", "verify"]);
    });
  }

  /** @param {ButtonAction} action */
  async createTarget(action) {
    const payload = encodeText(JSON.stringify(action));
    const signature = await crypto.subtle.sign(ALGORITHM, await this.#keyPromise, payload);
    return `${BUTTON_PREFIX}${encodeHex(payload)}-${encodeHex(new Uint8Array(signature))}`;
  }

  /**
   * @param {string} target
   * @returns {Promise<ButtonAction>} Rejects unless `createTarget` returned `target`.
   */
  async verifyTarget(target) {
    const [payloadHex = "", signatureHex = ""] = target.slice(BUTTON_PREFIX.length).split("-");
    const payload = decodeHex(payloadHex);
    const key = await this.#keyPromise;
    if (!(await crypto.subtle.verify(ALGORITHM, key, decodeHex(signatureHex), payload))) {
      throw new Error(translate("roll20.button.foreign"));
    }
    return JSON.parse(new TextDecoder().decode(payload));
  }
}
