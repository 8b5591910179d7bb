/**
 * Initialize Python, write a snapshot of its memory to `snapshotPath`, and check that it runs in the
 * wasm that ships. Standard input is JSON: `snapshotPath`, `interpreterDirectory`, `zipPath`, and
 * `zipListing`, which has a line for each file in the zip.
 */

import crypto from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { registerHooks } from "node:module";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { setFlagsFromString } from "node:v8";
import { importFunction } from "../../web/engine/python.js";

/** Unchanged words end a run only if there are this many, because each run has a header. */
const MIN_GAP_LENGTH = 16;

// This script ends before optimized wasm repays its compilation, which would double the CPU time.
setFlagsFromString("--liftoff-only");

const { snapshotPath, interpreterDirectory, zipPath, zipListing } = await json(process.stdin);
const getUrl = (fileName) => pathToFileURL(`${interpreterDirectory}/${fileName}`);
const compileWasm = async (fileName) => WebAssembly.compile(await readFile(getUrl(fileName)));

registerHooks({
  resolve: (specifier, context, resolveNext) =>
    specifier.startsWith("unnerved:")
      ? { url: getUrl(`${specifier.split(":")[1]}.mjs`).href, shortCircuit: true }
      : resolveNext(specifier, context),
});
const { initializeInterpreter } = await import("../../web/engine/emscripten-loader.js");
const { restoreInterpreter } = await import("../../web/engine/snapshot-loader.js");
const { createImports } = await import("../../web/engine/system-calls.js");

/** Fill the heap's free blocks with zeros, which compress, by allocating each and freeing it. */
function clearFreeMemory({ malloc, free, sbrk, memory }) {
  const heapEnd = sbrk(0);
  const pointers = [];
  for (let size = 1 << 16; size >= 16; size >>= 1) {
    for (let pointer = 0; pointer + size < heapEnd; pointers.push(pointer)) {
      pointer = malloc(size);
      new Uint8Array(memory.buffer, pointer, size).fill(0);
    }
  }
  for (const pointer of pointers) free(pointer);
}

/** No function is running, so the stack holds nothing of use. */
function clearStack({ memory, emscripten_stack_get_end, emscripten_stack_get_base }) {
  new Uint8Array(memory.buffer).fill(0, emscripten_stack_get_end(), emscripten_stack_get_base());
}

/** Return the snapshot in the format that `restoreMemory` reads. */
function encodeSnapshot(memory, initialMemory) {
  const [words, initialWords] = [memory, initialMemory].map(
    ({ buffer }) => new Uint32Array(buffer),
  );
  const runs = [];
  for (let index = 0; index < words.length; index++) {
    if (words[index] === (initialWords[index] ?? 0)) continue;
    if (!runs.length || index - runs.at(-1).end >= MIN_GAP_LENGTH) runs.push({ start: index });
    runs.at(-1).end = index + 1;
  }
  const chunks = runs.flatMap(({ start, end }, index) => [
    Uint32Array.of(start - (runs[index - 1]?.end ?? 0), end - start),
    words.subarray(start, end),
  ]);
  return new Blob([Uint32Array.of(words.byteLength), ...chunks]).arrayBuffer();
}

// Fixed clocks and entropy make the output reproducible. The entropy gives Python's hash seed and
// the warm-up's dice.
Date.now = () => 1e12;
performance.now = () => 1;
const keyStream = crypto.createCipheriv("aes-128-ctr", Buffer.alloc(16), Buffer.alloc(16));
crypto.randomFillSync = (bytes) => bytes.set(keyStream.update(Buffer.alloc(bytes.length)));

const bootstrapWasm = await compileWasm("bootstrap.wasm");
const original = await initializeInterpreter(bootstrapWasm, readFile(zipPath));
importFunction(original, "worker", "handle_encoded_request");
importFunction(original, "snapshot", "prepare_snapshot")(zipListing);
clearFreeMemory(original.exports);
clearStack(original.exports);
const newInstance = await WebAssembly.instantiate(bootstrapWasm, createImports(bootstrapWasm));
const snapshot = await encodeSnapshot(original.exports.memory, newInstance.exports.memory);
await writeFile(snapshotPath, new Uint8Array(snapshot));

const restored = await restoreInterpreter(compileWasm("pyodide.wasm"), snapshot);
importFunction(restored, "snapshot", "check_snapshot")("");
process.exit(0);
