// biome-ignore-all lint/complexity/noThisInStatic: each document class inherits these statics.

import { createSource, diffSource, getEmbeddedTypes } from "./changes.js";
import { getDocumentClass, modifyBatch } from "./database.js";
import { worldOptions } from "./options.js";
import { Collection, deepClone, getProperty, mergeObject } from "./utils.js";

export const OWNERSHIP_LEVELS = { INHERIT: -1, NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 };

/** Documents built from a list of sources. Each keeps its object identity across updates. */
export class DocumentCollection extends Collection {
  constructor(documentName, parent, getSources) {
    super();
    Object.assign(this, { documentName, parent, getSources });
  }

  get _source() {
    return this.getSources();
  }

  initialize() {
    const previousDocuments = new Map(this.entries());
    this.clear();
    for (const source of this._source) {
      const context = { parent: this.parent, isStored: true };
      const existing = previousDocuments.get(source._id);
      if (existing && existing._source !== source) {
        existing._source = source;
        existing._initialize();
      }
      this.set(source._id, existing ?? new (getDocumentClass(this.documentName))(source, context));
    }
  }
}

export class Document {
  apps = {};
  collections = {};

  constructor(data = {}, { parent = null, isStored = false } = {}) {
    this.parent = parent;
    this._source = isStored ? data : createSource(this.documentName, data);
    for (const [key, embeddedName] of Object.entries(getEmbeddedTypes(this.documentName))) {
      this.collections[key] = new DocumentCollection(embeddedName, this, () => this._source[key]);
    }
    this._initialize();
  }

  /** Source fields that a subclass exposes through its own getters. */
  static computedFields = [];

  _initialize() {
    for (const [key, value] of Object.entries(this._source)) {
      if (this.constructor.computedFields.includes(key)) continue;
      this[key] = this.collections[key] ?? deepClone(value);
    }
    for (const collection of Object.values(this.collections)) collection.initialize();
  }

  _replaceSource(source) {
    const currentSource = this._source;
    for (const key of Object.keys(currentSource)) delete currentSource[key];
    Object.assign(currentSource, source);
    this.reset();
  }

  reset() {
    this._initialize();
    this.prepareData();
  }

  prepareData() {
    this.prepareBaseData();
    this.prepareEmbeddedDocuments();
    this.prepareDerivedData();
  }

  prepareBaseData() {}

  prepareEmbeddedDocuments() {
    for (const collection of Object.values(this.collections)) {
      for (const document of collection) document.reset();
    }
  }

  prepareDerivedData() {}

  static get implementation() {
    return getDocumentClass(this.documentName);
  }

  get documentName() {
    return this.constructor.documentName;
  }

  get id() {
    return this._id;
  }

  get uuid() {
    return `${this.parent ? `${this.parent.uuid}.` : ""}${this.documentName}.${this.id}`;
  }

  get pack() {
    return null;
  }

  getUserLevel(user = game.user) {
    const level = this.ownership?.[user.id] ?? this.ownership?.default ?? OWNERSHIP_LEVELS.INHERIT;
    const isInherited = level === OWNERSHIP_LEVELS.INHERIT || this.documentName === "Item";
    return isInherited && this.parent ? this.parent.getUserLevel(user) : Math.max(level, 0);
  }

  testUserPermission(user, permission, { exact = false } = {}) {
    const level = user.isGM ? OWNERSHIP_LEVELS.OWNER : this.getUserLevel(user);
    const requiredLevel = OWNERSHIP_LEVELS[permission] ?? permission;
    return exact ? level === requiredLevel : level >= requiredLevel;
  }

  canUserModify(user) {
    return this.testUserPermission(user, "OWNER");
  }

  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }

  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  get visible() {
    return this.testUserPermission(game.user, "LIMITED");
  }

  get sheet() {
    const Sheet = CONFIG[this.documentName].getSheetClass?.(this);
    this._sheet ??= Sheet && new Sheet({ document: this });
    return this._sheet ?? null;
  }

  render(force = false, context = {}) {
    for (const app of Object.values(this.apps)) app.render(force, { ...context });
  }

  toObject(source = true) {
    const data = deepClone(this._source);
    if (!source && "system" in data) data.system = deepClone({ ...this.system });
    return data;
  }

  toJSON() {
    return this.toObject();
  }

  updateSource(changes) {
    const diff = diffSource(this.documentName, this._source, changes);
    mergeObject(this._source, diff, { performDeletions: true });
    this._initialize();
    return diff;
  }

  #validateFlagScope(scope) {
    const scopes = ["core", "world", game.system.id, ...worldOptions.modules.map(({ id }) => id)];
    if (!scopes.includes(scope)) throw new Error(`Flag scope "${scope}" is not valid`);
  }

  /** Return the stored value itself, not a copy. */
  getFlag(scope, key) {
    this.#validateFlagScope(scope);
    return getProperty(this.flags[scope], key);
  }

  async setFlag(scope, key, value) {
    this.#validateFlagScope(scope);
    return this.update({ flags: { [scope]: { [key]: value } } });
  }

  async unsetFlag(scope, key) {
    this.#validateFlagScope(scope);
    return this.update({ [`flags.${scope}.${key.replace(/[^.]+$/, "-=$&")}`]: null });
  }

  static async _modifyDocuments(action, entries, operation) {
    const { documentName } = this;
    return (await modifyBatch([{ ...operation, ...entries, action, documentName }]))[0];
  }

  static createDocuments(data = [], operation = {}) {
    return this._modifyDocuments("create", { data }, operation);
  }

  static updateDocuments(updates = [], operation = {}) {
    return this._modifyDocuments("update", { updates }, operation);
  }

  static deleteDocuments(ids = [], operation = {}) {
    return this._modifyDocuments("delete", { ids }, operation);
  }

  static async create(data, operation = {}) {
    const documents = await this.createDocuments([data].flat(), operation);
    return Array.isArray(data) ? documents : documents[0];
  }

  /** As in Foundry, this sets `_id` on the caller's `data` object. */
  async update(data = {}, operation = {}) {
    data._id = this.id;
    const context = { ...operation, parent: this.parent };
    return (await this.constructor.updateDocuments([data], context))[0];
  }

  async delete(operation = {}) {
    const context = { ...operation, parent: this.parent };
    return (await this.constructor.deleteDocuments([this.id], context))[0];
  }

  getEmbeddedCollection(embeddedName) {
    const collection = Object.values(this.collections).find(
      (candidate) => candidate.documentName === embeddedName,
    );
    if (!collection)
      throw new Error(`${embeddedName} is not a valid embedded Document of ${this.documentName}`);
    return collection;
  }

  getEmbeddedDocument(embeddedName, id, options) {
    return this.getEmbeddedCollection(embeddedName).get(id, options);
  }

  createEmbeddedDocuments(embeddedName, data, operation) {
    return getDocumentClass(embeddedName).createDocuments(data, { ...operation, parent: this });
  }

  updateEmbeddedDocuments(embeddedName, updates, operation) {
    return getDocumentClass(embeddedName).updateDocuments(updates, { ...operation, parent: this });
  }

  deleteEmbeddedDocuments(embeddedName, ids, operation) {
    return getDocumentClass(embeddedName).deleteDocuments(ids, { ...operation, parent: this });
  }

  async _preCreate() {}

  async _preUpdate() {}

  async _preDelete() {}

  _onCreate() {}

  _onUpdate(_changed, options) {
    if (options.render) this.render();
  }

  _onDelete() {
    for (const app of Object.values(this.apps)) app.close();
  }

  _handleDescendantChange(options) {
    if (options.render) this.render();
    if (this.documentName === "Item") this.parent?._handleDescendantChange(options);
  }
}
