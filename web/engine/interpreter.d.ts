/** The wasm's exports that the Worker uses. Pointers are numbers. */
export type PythonExports = {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  _PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET: WebAssembly.Global;
  _PyRuntime: WebAssembly.Global;
  malloc(size: number): number;
  free(pointer: number): void;
  Py_DecRef(object: number): void;
  PyBytes_AsString(bytes: number): number;
  PyBytes_Size(bytes: number): number;
  PyErr_PrintEx(setSysLastVars: number): void;
  PyImport_Import(name: number): number;
  PyObject_CallOneArg(callable: number, argument: number): number;
  PyObject_GetAttr(object: number, name: number): number;
  PyUnicode_FromStringAndSize(utf8: number, size: number): number;
};

/** An initialized CPython. */
export interface Interpreter {
  exports: PythonExports;
  /** Return and clear what Python has written to its standard error. */
  drainStderr(): string;
}

/** The arguments are promises, so that work can begin before both files have arrived. */
export type InterpreterLoader = (
  wasmPromise: Promise<WebAssembly.Module>,
  libraryPromise: Promise<ArrayBuffer>,
) => Promise<Interpreter>;
