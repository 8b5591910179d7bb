/**
 * Initializes Python through Pyodide's Emscripten script. The build does so to take the snapshot,
 * and the Worker does only if that step is skipped.
 */

import createPyodide, { pythonVersion } from "unnerved:pyodide";

/** @import { EmscriptenModule } from "unnerved:pyodide" */
/** @import { InterpreterLoader, PythonExports } from "./interpreter.js" */

/** @type {InterpreterLoader} The library is a zip of the rules and their standard modules. */
export async function initializeInterpreter(wasmPromise, libraryPromise) {
  const [wasm, library] = await Promise.all([wasmPromise, libraryPromise]);
  /** @type {string[]} */
  const stderrLines = [];
  const drainStderr = () => stderrLines.splice(0).join("\n");

  /** @param {EmscriptenModule} emscripten */
  function writeLibrary({ ENV, FS }) {
    Object.assign(ENV, { LANG: "C.UTF-8", NO_COLOR: "1" });
    FS.mkdirTree(`/lib/python${pythonVersion}/lib-dynload`);
    FS.writeFile(`/lib/python${pythonVersion.replace(".", "")}.zip`, new Uint8Array(library));
  }

  return new Promise((resolve, reject) => {
    /** @type {PythonExports} */
    let exports;
    createPyodide({
      API: { config: {}, runtimeEnv: {} },
      thisProgram: "./python",
      arguments: ["-I", "-S", "-X", "frozen_modules=off"],
      preRun: [writeLibrary],
      printErr: (/** @type {string} */ line) => stderrLines.push(line),
      onExit: () => reject(new Error(`${drainStderr()}\nPython did not start`)),
      /**
       * @param {WebAssembly.Imports} imports
       * @param {(instance: WebAssembly.Instance, module: WebAssembly.Module) => void} onInstance
       */
      instantiateWasm(imports, onInstance) {
        // `loadPyodide` would supply these two, which only the FFI calls.
        Object.assign(imports.env, { Jsv_GetError_import() {}, JsvError_Check() {} });
        WebAssembly.instantiate(wasm, imports)
          .then((instance) => {
            exports = /** @type {PythonExports} */ (instance.exports);
            onInstance(instance, wasm);
          })
          .catch(reject);
      },
    }).then(() => resolve({ exports, drainStderr }), reject);
  });
}
