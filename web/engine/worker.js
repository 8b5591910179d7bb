/** The Worker: downloads the runtime, starts Python and handles requests. */

import { getErrorMessage } from "../shared/errors.js";
import { importFunction, PythonError } from "./python.js";

/** @import { InterpreterLoader } from "./interpreter.js" */
/** @import { ClientMessage, StartMessage, WorkerMessage } from "./worker-messages.js" */

const WASM_CONTENT_TYPE = "application/wasm";

/** @param {WorkerMessage} message */
const sendMessage = (message) => postMessage(message);

/** @param {string} url */
async function downloadFile(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`HTTP ${response.status} for ${url}`);
  // Each chunk resets the client's timeout. Errors are ignored here, because the caller gets the
  // same error when it reads `response`.
  const progressStream = new WritableStream({ write: () => sendMessage({ type: "progress" }) });
  response
    .clone()
    .body?.pipeTo(progressStream)
    .catch(() => {});
  return response;
}

/** @param {Response} response */
const decompressBody = (response) => response.body?.pipeThrough(new DecompressionStream("gzip"));

/** @param {StartMessage} message */
async function compileWasm({ wasm: url, isWasmGzipped }) {
  const response = await downloadFile(url);
  // Browsers cache compiled code only for the original response, so it is wrapped only if needed.
  if (response.headers.get("Content-Type") === WASM_CONTENT_TYPE) {
    return WebAssembly.compileStreaming(response);
  }
  const body = isWasmGzipped ? decompressBody(response) : response.body;
  const headers = { "Content-Type": WASM_CONTENT_TYPE };
  return WebAssembly.compileStreaming(new Response(body, { headers }));
}

/** @param {StartMessage} message */
async function downloadLibrary({ library: url }) {
  const body = decompressBody(await downloadFile(url));
  return new Response(body).arrayBuffer();
}

/** Version 1.0.0 stored a snapshot of several megabytes in this database. */
function deleteObsoleteSnapshot() {
  try {
    indexedDB.deleteDatabase("unnerved-engine");
  } catch {
    // This Worker has no storage.
  }
}

/** @param {InterpreterLoader} loadInterpreter */
export function serveRequests(loadInterpreter) {
  /** @type {(requestJson: string) => string} */
  let handleRequest;

  addEventListener("message", async (/** @type {MessageEvent<ClientMessage>} */ { data }) => {
    const isRequest = typeof data === "string";
    try {
      if (isRequest) {
        sendMessage({ type: "response", json: handleRequest(data) });
      } else {
        const interpreter = await loadInterpreter(compileWasm(data), downloadLibrary(data));
        handleRequest = importFunction(interpreter, "worker", "handle_encoded_request");
        sendMessage({ type: "ready" });
        deleteObsoleteSnapshot();
      }
    } catch (error) {
      const type = isRequest && error instanceof PythonError ? "exception" : "fatal";
      sendMessage({ type, detail: getErrorMessage(error) });
    }
  });
}
