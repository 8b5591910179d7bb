import { getLocale, translate } from "../shared/i18n.js";

/** @import { SourceText } from "../protocol/rpc.js" */

/** Near the maximum length of a JavaScript string. Python applies its own, lower limits. */
const MAX_FILE_BYTES = 250_000_000;

/** @type {Promise<typeof import("./encoding-detector.js") | undefined> | undefined} */
let detectorModule;
let failedImportCount = 0;

/** The single-file page embeds the detector's source. Elsewhere it is beside this bundle. */
function getDetectorUrl() {
  const source = document.getElementById("encoding-detector")?.textContent;
  if (source) return URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  // A browser does not retry a failed import of the same URL.
  const query = failedImportCount ? `?retry=${failedImportCount}` : "";
  return new URL(`encoding-detector.js${query}`, import.meta.url).href;
}

/** Resolves to undefined if the user is offline and the detector is not cached. */
function importDetector() {
  detectorModule ??= import(getDetectorUrl()).catch(() => {
    detectorModule = undefined;
    failedImportCount += 1;
    return undefined;
  });
  return detectorModule;
}

/**
 * Unlike TextDecoder, FileReader takes the encoding from a byte-order mark if there is one.
 * @param {File} file
 * @param {string} [encoding] UTF-8 by default.
 * @returns {Promise<string>}
 */
function decodeFile(file, encoding) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file, encoding);
  });
}

/**
 * A replacement character is a decoding error, unless UTF-8 `file` contains it as such.
 * @param {File} file
 * @param {string} text
 */
function hasDecodingError(file, text) {
  return text.includes("\0") || (text.includes("\uFFFD") && new Blob([text]).size !== file.size);
}

/**
 * @param {File} file
 * @returns {Promise<SourceText>}
 */
export async function readSourceFile(file) {
  const { name } = file;
  if (file.size > MAX_FILE_BYTES) throw new Error(translate("page.file.large", { name }));
  const detector = await importDetector();
  const text = await file
    .arrayBuffer()
    .then((buffer) =>
      decodeFile(file, detector?.detectEncoding(new Uint8Array(buffer), getLocale())),
    )
    .catch(() => {
      throw new Error(translate("page.file.unreadable", { name }));
    });
  if (!detector && hasDecodingError(file, text)) {
    throw new Error(translate("page.file.offline", { name }));
  }
  return { name, text };
}
