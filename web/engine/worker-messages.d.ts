/** The messages between `client.js` and `worker.js`. */

/** The URL of each file of the runtime. */
export interface RuntimeFiles {
  worker: string;
  wasm: string;
  library: string;
  /** True in the single-file page, where no HTTP content encoding compresses it. */
  isWasmGzipped?: boolean;
}

export type StartMessage = Omit<RuntimeFiles, "worker">;

/** One `StartMessage`, then requests as JSON text. The Worker responds to them in order. */
export type ClientMessage = StartMessage | string;

export type WorkerMessage =
  /** A download received more bytes. */
  | { type: "progress" }
  | { type: "ready" }
  | { type: "response"; json: string }
  /** Python raised an exception for the oldest pending request, and can handle further ones. */
  | { type: "exception"; detail: string }
  /** The Worker is unusable, and this is its last message. */
  | { type: "fatal"; detail: string };
