/**
 * Calls Python functions that take and return JSON text, through CPython's C API.
 *
 * Pyodide's own interface would need its foreign function interface (FFI), an event loop and a
 * package loader: about a hundred imports that the rules do not use.
 */

/** @import { Interpreter } from "./interpreter.js" */

/** A Python exception. The interpreter remains usable, which is not so after any other error. */
export class PythonError extends Error {}

/**
 * Return a wrapper for a Python function that takes a str and returns UTF-8.
 * @param {Interpreter} interpreter
 * @param {string} moduleName
 * @param {string} name
 * @returns {(requestJson: string) => string} Throws a `PythonError` if Python raises.
 */
export function importFunction({ exports: python, drainStderr }, moduleName, name) {
  /** @param {number} pointer The result of a C API call, which is NULL if the call raised. */
  function throwIfNull(pointer) {
    if (pointer) return pointer;
    python.PyErr_PrintEx(0);
    throw new PythonError(drainStderr());
  }

  /** @param {string} text */
  function createPythonString(text) {
    const utf8 = new TextEncoder().encode(text);
    const buffer = python.malloc(utf8.length) >>> 0;
    if (!buffer) throw new Error(`Out of memory: cannot allocate ${utf8.length} bytes`);
    new Uint8Array(python.memory.buffer).set(utf8, buffer);
    const pythonString = python.PyUnicode_FromStringAndSize(buffer, utf8.length);
    python.free(buffer);
    return throwIfNull(pythonString);
  }

  const module = throwIfNull(python.PyImport_Import(createPythonString(moduleName)));
  const handler = throwIfNull(python.PyObject_GetAttr(module, createPythonString(name)));

  return (requestJson) => {
    const request = createPythonString(requestJson);
    const response = python.PyObject_CallOneArg(handler, request);
    python.Py_DecRef(request);
    const offset = python.PyBytes_AsString(throwIfNull(response)) >>> 0;
    const utf8 = new Uint8Array(python.memory.buffer, offset, python.PyBytes_Size(response));
    const responseJson = new TextDecoder().decode(utf8);
    python.Py_DecRef(response);
    return responseJson;
  };
}
