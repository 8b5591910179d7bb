/** The engine of the site, the single-file page and Roll20's panel. It starts on import. */

import { Engine } from "./client.js";

/**
 * Return the data: URL that the single-file page embeds for a runtime file, or "" on other pages.
 * @param {"worker" | "wasm" | "library"} role
 */
function getEmbeddedUrl(role) {
  return document.getElementById(`runtime-${role}`)?.textContent ?? "";
}

const embeddedWorkerUrl = getEmbeddedUrl("worker");

export const isSingleFilePage = embeddedWorkerUrl !== "";

export const engine = new Engine(
  isSingleFilePage
    ? {
        files: {
          worker: embeddedWorkerUrl,
          wasm: getEmbeddedUrl("wasm"),
          library: getEmbeddedUrl("library"),
          isWasmGzipped: true,
        },
      }
    : { baseUrl: new URL("runtime/", import.meta.url) },
);
