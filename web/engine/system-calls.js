/**
 * The imports of a restored interpreter: memory, entropy, clocks and standard error. It has no
 * files and no network, so it does not need Emscripten's script.
 */

/** @import { PythonExports } from "./interpreter.js" */

const PAGE_SIZE = 65_536;
const GROWTH_FACTOR = 1.2;
const MAX_RANDOM_BYTES = 65_536;
const REALTIME_CLOCK_ID = 0;
const ENOENT = 44;
const ENOSYS = 52;

/**
 * @param {WebAssembly.Memory} memory
 * @param {number} size In bytes.
 * @returns {boolean} False if the browser has no more memory.
 */
export function growMemory(memory, size) {
  try {
    memory.grow(Math.max(0, Math.ceil((size - memory.buffer.byteLength) / PAGE_SIZE)));
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {() => PythonExports} getExports
 * @param {(bytes: Uint8Array) => void} writeOutput
 * @returns {Record<string, (...parameters: number[]) => unknown>}
 */
function createSystemCalls(getExports, writeOutput) {
  const getView = () => new DataView(getExports().memory.buffer);
  const getBytes = (/** @type {number} */ pointer, /** @type {number} */ size) =>
    new Uint8Array(getExports().memory.buffer, pointer >>> 0, size);
  return {
    _PyEM_TrampolineCall_JS: (slot, ...parameters) =>
      getExports().__indirect_function_table.get(slot)(...parameters),
    emscripten_date_now: () => Date.now(),
    emscripten_get_now: () => performance.now(),
    emscripten_resize_heap(size) {
      const { memory } = getExports();
      return growMemory(memory, (size >>> 0) * GROWTH_FACTOR) || growMemory(memory, size >>> 0);
    },
    clock_time_get(clockId, _precision, resultPointer) {
      const milliseconds = clockId === REALTIME_CLOCK_ID ? Date.now() : performance.now();
      getView().setBigInt64(resultPointer >>> 0, BigInt(Math.round(milliseconds * 1e6)), true);
      return 0;
    },
    fd_write(_descriptor, vectorsPointer, vectorCount, resultPointer) {
      const readField = (/** @type {number} */ index) =>
        getView().getUint32((vectorsPointer >>> 0) + 4 * index, true);
      let writtenSize = 0;
      for (let index = 0; index < 2 * vectorCount; index += 2) {
        writeOutput(getBytes(readField(index), readField(index + 1)));
        writtenSize += readField(index + 1);
      }
      getView().setUint32(resultPointer >>> 0, writtenSize, true);
      return 0;
    },
    random_get(pointer, size) {
      for (let offset = 0; offset < size; offset += MAX_RANDOM_BYTES) {
        const chunkSize = Math.min(size - offset, MAX_RANDOM_BYTES);
        crypto.getRandomValues(getBytes(pointer + offset, chunkSize));
      }
      return 0;
    },
  };
}

/** @param {WebAssembly.ModuleImportDescriptor} descriptor */
function createStub({ name, kind }) {
  if (kind === "global") return new WebAssembly.Global({ value: "i32", mutable: true });
  if (name.startsWith("__syscall_")) return () => -ENOENT;
  if (name.startsWith("fd_")) return () => ENOSYS;
  return () => {
    throw new Error(`Python called ${name}, which the Worker does not provide`);
  };
}

/**
 * @param {WebAssembly.Module} wasm
 * @param {() => PythonExports} getExports Returns the exports of the instance, once there is one.
 * @param {(bytes: Uint8Array) => void} writeOutput
 */
export function createImports(wasm, getExports, writeOutput) {
  const systemCalls = createSystemCalls(getExports, writeOutput);
  /** @type {WebAssembly.Imports} */
  const imports = {};
  for (const descriptor of WebAssembly.Module.imports(wasm)) {
    const { module, name } = descriptor;
    imports[module] ??= {};
    imports[module][name] = systemCalls[name] ?? createStub(descriptor);
  }
  return imports;
}
