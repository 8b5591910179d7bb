/** The main thread's client for the Worker that runs `py_rules`. */

import { runtime } from "unnerved:build";
import { UserError } from "../shared/errors.js";
import { EngineError } from "./engine-error.js";

/** @import { Operations, RpcResponse } from "../protocol/rpc.js" */
/** @import { Message } from "../protocol/views.js" */
/** @import { RuntimeFiles, WorkerMessage } from "./worker-messages.js" */

/**
 * @typedef {object} PendingCall
 * @property {string} requestJson
 * @property {(result: any) => void} resolve
 * @property {(error: Error) => void} reject
 */

const DEFAULT_TIMEOUT_SECONDS = 30;

/**
 * @param {string | URL} baseUrl The directory that holds the runtime's files.
 * @returns {RuntimeFiles}
 */
function resolveRuntimeFiles(baseUrl) {
  const directoryUrl = new URL(String(baseUrl).replace(/\/?$/, "/"), document.baseURI);
  const resolveUrl = (/** @type {string} */ fileName) => new URL(fileName, directoryUrl).href;
  return {
    worker: resolveUrl(runtime.worker),
    wasm: resolveUrl(runtime.wasm),
    library: resolveUrl(runtime.library),
  };
}

/** @param {string} scriptUrl */
function createWorker(scriptUrl) {
  if (scriptUrl.startsWith("data:") || new URL(scriptUrl).origin === location.origin) {
    return new Worker(scriptUrl, { type: "module" });
  }
  // A Worker's entry script must be same-origin, but its imports may be cross-origin.
  const loader = new Blob([`import ${JSON.stringify(scriptUrl)};`], { type: "text/javascript" });
  return new Worker(URL.createObjectURL(loader), { type: "module" });
}

/**
 * Starts Python on construction, and dispatches a "change" event whenever `state` changes.
 *
 * @template {{ [Name in keyof OperationMap]: [unknown, unknown] }} [OperationMap=Operations]
 */
export class Engine extends EventTarget {
  /** @type {"starting" | "ready" | "failed"} */
  state = "starting";
  /** @type {EngineError | null} The cause, while `state` is "failed". */
  error = null;
  /** @type {(problems: Message[]) => void} Called when a request has set damaged records aside. */
  onStorageProblems = () => {};

  #files;
  #timeoutSeconds;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {PendingCall[]} Calls without a response, oldest first. */
  #pendingCalls = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #watchdogTimer;

  /**
   * @param {({ baseUrl: string | URL } | { files: RuntimeFiles }) & { timeoutSeconds?: number }}
   *   options `baseUrl` is the runtime's directory. The engine fails if the Worker owes a message
   *   and sends none for `timeoutSeconds`.
   */
  constructor(options) {
    super();
    this.#files = "baseUrl" in options ? resolveRuntimeFiles(options.baseUrl) : options.files;
    this.#timeoutSeconds = options.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS;
    this.#startWorker();
  }

  /**
   * Send a request. Calls settle in order, and those made during start-up wait until it ends.
   *
   * @template {keyof OperationMap} Name
   * @param {Name} operation
   * @param {OperationMap[Name][0]} request
   * @returns {Promise<OperationMap[Name][1]>} Rejects with a `UserError` or an `EngineError`.
   */
  call(operation, request) {
    return new Promise((resolve, reject) => {
      if (this.error) throw this.error;
      const requestJson = JSON.stringify({ ...Object(request), op: operation });
      this.#pendingCalls.push({ requestJson, resolve, reject });
      if (this.state !== "ready") return;
      this.#worker?.postMessage(requestJson);
      if (this.#pendingCalls.length === 1) this.#resetWatchdog();
    });
  }

  /** Start a new Worker, which has no open campaign. Pending calls are rejected, not resent. */
  restart() {
    this.#terminateWorker(new EngineError("stopped"));
    this.#startWorker();
    this.#setState("starting");
  }

  /** Terminate the Worker to free its memory. `state` is "failed" until `restart` is called. */
  stop() {
    this.#fail(new EngineError("stopped"));
  }

  #startWorker() {
    if (typeof WebAssembly === "undefined") {
      // Deferred, so that a listener added after construction receives the "change" event.
      queueMicrotask(() => this.#fail(new EngineError("unsupported")));
      return;
    }
    this.#resetWatchdog();
    try {
      const { worker: scriptUrl, ...files } = this.#files;
      const worker = createWorker(scriptUrl);
      this.#worker = worker;
      worker.onmessage = ({ data }) => this.#handleMessage(data);
      // The event has no `message` if the script could not be fetched.
      worker.onerror = ({ message }) =>
        this.#handleFatalError(message ?? "the Worker's script did not load");
      worker.postMessage(files);
    } catch (error) {
      queueMicrotask(() => this.#handleFatalError(String(error)));
    }
  }

  /** @param {WorkerMessage} message */
  #handleMessage(message) {
    if (message.type === "fatal") return this.#handleFatalError(message.detail);
    if (message.type === "response") {
      /** @type {RpcResponse} */
      const response = JSON.parse(message.json);
      const call = this.#pendingCalls.shift();
      if (response.storage_problems) this.onStorageProblems(response.storage_problems);
      if ("result" in response) call?.resolve(response.result);
      else call?.reject(new UserError(response.error, response.buttons, response.field_error));
    } else if (message.type === "exception") {
      this.#pendingCalls.shift()?.reject(new EngineError("bug", message.detail));
    }
    this.#resetWatchdog();
    if (message.type === "ready") {
      for (const call of this.#pendingCalls) this.#worker?.postMessage(call.requestJson);
      this.#setState("ready");
    }
  }

  /** Count down in one-second timers, so that a system suspend of any length counts as one. */
  #resetWatchdog(remainingSeconds = this.#timeoutSeconds) {
    clearTimeout(this.#watchdogTimer);
    this.#watchdogTimer = setTimeout(() => {
      if (this.state === "ready" && this.#pendingCalls.length === 0) return;
      if (remainingSeconds > 1) {
        this.#resetWatchdog(remainingSeconds - 1);
      } else if (this.state === "starting") {
        this.#handleFatalError(`no data received for ${this.#timeoutSeconds} s`);
      } else {
        this.#fail(new EngineError("hung"));
      }
    }, 1000);
  }

  /** @param {string} detail */
  #handleFatalError(detail) {
    this.#fail(new EngineError(this.state === "ready" ? "died" : "start", detail));
  }

  /** @param {EngineError} error */
  #fail(error) {
    this.#terminateWorker(error);
    this.#setState("failed", error);
  }

  /** @param {EngineError} error Rejects every pending call. */
  #terminateWorker(error) {
    clearTimeout(this.#watchdogTimer);
    if (this.#worker) {
      this.#worker.onmessage = null;
      this.#worker.onerror = null;
      this.#worker.terminate();
    }
    for (const call of this.#pendingCalls.splice(0)) call.reject(error);
  }

  /**
   * @param {typeof this.state} state
   * @param {EngineError | null} error
   */
  #setState(state, error = null) {
    this.state = state;
    this.error = error;
    this.dispatchEvent(new Event("change"));
  }
}
