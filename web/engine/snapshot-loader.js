/** Restores the snapshot of Python's memory that `unnerved/compiler/run-snapshot.js` took. */

import { trampolineBytes } from "unnerved:trampoline";
import { createImports, growMemory } from "./system-calls.js";

/** @import { InterpreterLoader, PythonExports } from "./interpreter.js" */

/**
 * @param {WebAssembly.Memory} memory
 * @param {Uint32Array} snapshot The memory's size in bytes, and then each run of words that differs
 *   from a new instance's: its distance from the previous run, its length, and its words.
 */
function restoreMemory(memory, snapshot) {
  if (!growMemory(memory, snapshot[0])) throw new Error("Out of memory");
  const words = new Uint32Array(memory.buffer);
  for (let source = 1, target = 0; source < snapshot.length;) {
    const length = snapshot[source + 1];
    target += snapshot[source];
    source += 2;
    words.set(snapshot.subarray(source, source + length), target);
    source += length;
    target += length;
  }
}

/**
 * CPython calls C functions through a trampoline, because their signatures vary. Pyodide's is a
 * module that needs wasm GC. In a browser without that, a null pointer selects one in JavaScript.
 * @param {PythonExports} python
 */
function installTrampoline(python) {
  const { memory, __indirect_function_table: table } = python;
  const bytes = Uint8Array.from(trampolineBytes);
  let slot = 0;
  if (WebAssembly.validate(bytes)) {
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes), { env: python });
    slot = table.grow(1);
    table.set(slot, exports.trampoline_call);
  }
  const words = new Uint32Array(memory.buffer);
  const fieldOffset = words[python._PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET.value / 4];
  words[(python._PyRuntime.value + fieldOffset) / 4] = slot;
}

/** @type {InterpreterLoader} The library is the snapshot. Its buffer is detached afterwards. */
export async function restoreInterpreter(wasmPromise, libraryPromise) {
  /** @type {PythonExports} */
  let exports;
  let stderr = "";
  const decoder = new TextDecoder();
  const writeOutput = (/** @type {Uint8Array} */ bytes) => {
    stderr += decoder.decode(bytes, { stream: true });
  };
  const instancePromise = wasmPromise.then((wasm) =>
    WebAssembly.instantiate(
      wasm,
      createImports(wasm, () => exports, writeOutput),
    ),
  );
  const [instance, library] = await Promise.all([instancePromise, libraryPromise]);
  exports = /** @type {PythonExports} */ (instance.exports);
  restoreMemory(exports.memory, new Uint32Array(library));
  library.transfer?.(0); // an idle Worker may not collect garbage for a long time
  installTrampoline(exports);

  function drainStderr() {
    const text = stderr.trimEnd();
    stderr = "";
    return text;
  }
  return { exports, drainStderr };
}
