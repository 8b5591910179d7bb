import { fake } from "./fake.js";
import { worldOptions } from "./options.js";

export class ForcedDeletion {}

export class ForcedReplacement {
  constructor(value) {
    this.value = value;
  }

  static create(value) {
    return new ForcedReplacement(value);
  }
}

export const isPlainObject = (value) => value?.constructor === Object;

export function getType(value) {
  if (value === null) return "null";
  if (typeof value !== "object") return typeof value;
  if (isPlainObject(value)) return "Object";
  const builtInClass = [Array, Set, Map, Promise, Error, HTMLElement].find(
    (Class) => value instanceof Class,
  );
  return builtInClass?.name ?? "Unknown";
}

/** Copy arrays and plain objects only. Any other object is shared with the original. */
export function deepClone(value) {
  if (Array.isArray(value)) return value.map(deepClone);
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, deepClone(child)]));
}

export const duplicate = (value) => JSON.parse(JSON.stringify(value));

export function isEmpty(value) {
  if (value instanceof Set || value instanceof Map) return !value.size;
  if (Array.isArray(value) || isPlainObject(value)) return !Object.keys(value).length;
  return value === undefined || value === null;
}

/** Only objects are traversed, so a path through a function or a class gives undefined. */
export function getProperty(object, path) {
  if (object && path in object) return object[path];
  const getChild = (parent, key) => (typeof parent === "object" ? parent?.[key] : undefined);
  return path.split(".").reduce(getChild, object);
}

export const hasProperty = (object, path) => getProperty(object, path) !== undefined;

export function setProperty(object, path, value) {
  const keys = path.split(".");
  const lastKey = keys.pop();
  let parent = object;
  for (const key of keys) parent = parent[key] ??= {};
  const isChanged = parent[lastKey] !== value;
  parent[lastKey] = value;
  return isChanged;
}

/** Expand dotted keys at every depth, including inside arrays. */
export function expandObject(value) {
  if (Array.isArray(value)) return value.map(expandObject);
  if (!isPlainObject(value)) return value;
  const expanded = {};
  for (const [key, child] of Object.entries(value)) setProperty(expanded, key, expandObject(child));
  return expanded;
}

export function flattenObject(object, prefix = "") {
  const flattenEntry = ([key, value]) =>
    isPlainObject(value) && !isEmpty(value)
      ? flattenObject(value, `${prefix}${key}.`)
      : { [prefix + key]: value };
  return Object.assign({}, ...Object.entries(object).map(flattenEntry));
}

export function mergeObject(original, other = {}, options = {}) {
  const { inplace = true, overwrite = true, insertKeys = true, performDeletions } = options;
  const merged = inplace ? original : deepClone(original);
  for (const [key, value] of Object.entries(expandObject({ ...other }))) {
    if (performDeletions && key.startsWith("-=")) delete merged[key.slice(2)];
    else if (performDeletions && key.startsWith("==")) merged[key.slice(2)] = value;
    else if (isPlainObject(value) && isPlainObject(merged[key])) {
      mergeObject(merged[key], value, { overwrite, performDeletions });
    } else if (key in merged ? overwrite : insertKeys) merged[key] = value;
  }
  return merged;
}

export function objectsEqual(a, b) {
  if (!(Array.isArray(a) && Array.isArray(b)) && !(isPlainObject(a) && isPlainObject(b)))
    return a === b;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => objectsEqual(a[key], b[key]));
}

export function diffObject(original, other) {
  const diff = {};
  for (const [key, value] of Object.entries(other)) {
    if (key.startsWith("-=")) {
      if (key.slice(2) in original) diff[key] = null;
    } else if (isPlainObject(value) && isPlainObject(original[key])) {
      const nestedDiff = diffObject(original[key], value);
      if (!isEmpty(nestedDiff)) diff[key] = nestedDiff;
    } else if (value !== undefined && !objectsEqual(original[key], value)) diff[key] = value;
  }
  return diff;
}

export function randomID(length = 16) {
  const characters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(bytes, (byte) => characters[byte % characters.length]).join("");
}

export function debounce(callback, delay) {
  let timer;
  let pendingCall;
  return function (...args) {
    clearTimeout(timer);
    pendingCall ??= Promise.withResolvers();
    fake.debouncedCalls.add(pendingCall.promise);
    timer = setTimeout(() => {
      fake.debouncedCalls.delete(pendingCall.promise);
      pendingCall.resolve();
      pendingCall = undefined;
      callback.apply(this, args);
    }, delay);
  };
}

export const escapeHTML = (text) =>
  String(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

export function parseHTML(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return document.adoptNode(template.content.firstElementChild);
}

export const getRoute = (path) => worldOptions.routePrefix + path.replace(/^\/|\/$/g, "");

export const isNewerVersion = (version, otherVersion) =>
  String(version).localeCompare(String(otherVersion), "en", { numeric: true }) > 0;

/** A Map that iterates over its values. */
export class Collection extends Map {
  [Symbol.iterator]() {
    return this.values();
  }

  get contents() {
    return [...this.values()];
  }

  get(key, { strict = false } = {}) {
    if (strict && !this.has(key)) throw new Error(`id [${key}] does not exist in the collection.`);
    return super.get(key);
  }

  getName(name) {
    return this.find((value) => value.name === name);
  }

  toJSON() {
    return this.contents;
  }
}

for (const method of ["every", "filter", "find", "forEach", "map", "reduce", "some"]) {
  Collection.prototype[method] = function (...args) {
    return this.contents[method](...args);
  };
}
