// biome-ignore-all lint/complexity/noThisInStatic: as in Foundry, static methods serve subclasses.
import { OWNERSHIP } from "../constants.mjs";
import * as objects from "../objects.mjs";
import { mayWrite, ownershipLevel } from "../permissions.mjs";
import { cleanChanges, cleanSource, EMBEDDED } from "../schema.mjs";
import { childUuid } from "../store.mjs";
import { Strict } from "../strict.mjs";
import { Collection } from "../utils.mjs";

/**
 * What all documents share. `_source` is what is stored; the other fields are prepared from it.
 * @param {import("../client.mjs").Client} client
 */
export function defineDocument(client) {
  const write = (action, type, inputs, options) => client.database.write(action, type, inputs, options);

  function checkScope(scope) {
    const { system, modules } = client.game;
    if (["core", "world", system.id].includes(scope) || modules.get(scope)?.active) return;
    throw new Error(`Flag scope "${scope}" is not valid or not currently active`);
  }

  class Document extends Strict {
    static documentName = "";

    /** With `stored`, the data is already clean and is used in place. */
    constructor(data = {}, { parent = null, stored = false } = {}) {
      super();
      this.parent = parent;
      this.pack = null;
      this._source = stored ? data : cleanSource(this.documentName, data, client.schemaContext);
      for (const field of Object.values(this.#embedded)) this[field] = new Collection();
      this._configure();
      this.reset();
    }

    static get implementation() {
      return client.documentClass(this.documentName);
    }

    static createDocuments(data, options) {
      return write("create", this.documentName, data, options);
    }

    static updateDocuments(updates, options) {
      return write("update", this.documentName, updates, options);
    }

    static deleteDocuments(ids, options) {
      return write("delete", this.documentName, ids, options);
    }

    static async create(data, options) {
      const created = await this.implementation.createDocuments([data].flat(), options);
      return Array.isArray(data) ? created : created[0];
    }

    get documentName() {
      return this.constructor.documentName;
    }

    get id() {
      return this._source._id;
    }

    get uuid() {
      return childUuid(this.parent?.uuid, this.documentName, this.id);
    }

    get isEmbedded() {
      return this.parent !== null;
    }

    get isOwner() {
      return this.testUserPermission(client.game.user, "OWNER");
    }

    get hasPlayerOwner() {
      return client.game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
    }

    get #embedded() {
      return EMBEDDED[this.documentName] ?? {};
    }

    getUserLevel(user) {
      const { ownership } = this._source;
      if (!ownership && this.parent) return this.parent.getUserLevel(user);
      return ownershipLevel(user, ownership);
    }

    testUserPermission(user, permission, { exact = false } = {}) {
      const wanted = OWNERSHIP[permission] ?? permission;
      return exact ? this.getUserLevel(user) === wanted : this.getUserLevel(user) >= wanted;
    }

    canUserModify(user, action, data = {}) {
      const operation = { action, type: this.documentName, parentUuid: this.parent?.uuid ?? null };
      return mayWrite(client.store, user._source, operation, { ...data, _id: this.id });
    }

    toObject() {
      return objects.deepClone(this._source);
    }

    /** An unsaved copy. As in Foundry, an array in `changes` replaces the one that was there. */
    clone(changes = {}, { keepId = false } = {}) {
      const data = objects.mergeObject(this.toObject(), changes);
      return new this.constructor({ ...data, _id: keepId ? data._id : null }, { parent: this.parent });
    }

    toJSON() {
      return this.toObject();
    }

    /** Change this copy alone, without telling the server. */
    updateSource(changes = {}) {
      const plain = objects.operatorsToKeys(objects.expandObject(changes));
      const cleaned = cleanChanges(this.documentName, this._source, plain, client.schemaContext);
      const diff = objects.diffObject(this._source, cleaned);
      objects.applyChanges(this._source, diff);
      this.reset();
      return diff;
    }

    async update(changes = {}, options = {}) {
      const operation = { ...options, parent: this.parent };
      return (
        await this.constructor.implementation.updateDocuments([{ ...changes, _id: this.id }], operation)
      )[0];
    }

    async delete(options = {}) {
      const operation = { ...options, parent: this.parent };
      return (await this.constructor.implementation.deleteDocuments([this.id], operation))[0];
    }

    getEmbeddedCollection(type) {
      const field = this.#embedded[type];
      if (!field) throw new Error(`${type} is not embedded in ${this.documentName}.`);
      return this[field];
    }

    getEmbeddedDocument(type, id) {
      return this.getEmbeddedCollection(type).get(id);
    }

    createEmbeddedDocuments(type, data, options) {
      return this.#writeEmbedded("create", type, data, options);
    }

    updateEmbeddedDocuments(type, updates, options) {
      return this.#writeEmbedded("update", type, updates, options);
    }

    deleteEmbeddedDocuments(type, ids, options) {
      return this.#writeEmbedded("delete", type, ids, options);
    }

    async #writeEmbedded(action, type, inputs, options) {
      this.getEmbeddedCollection(type);
      return client.documentClass(type)[`${action}Documents`](inputs, { ...options, parent: this });
    }

    getFlag(scope, key) {
      checkScope(scope);
      return objects.getProperty(this.flags[scope], key);
    }

    async setFlag(scope, key, value) {
      checkScope(scope);
      return this.update({ flags: { [scope]: { [key]: value } } });
    }

    async unsetFlag(scope, key) {
      checkScope(scope);
      const path = `flags.${scope}.${key}`;
      if (client.generation >= 14) return this.update({ [path]: new objects.ForcedDeletion() });
      return this.update({ [path.replace(/[^.]+$/, "-=$&")]: null });
    }

    /** Prepare every field again from `_source`. Embedded documents keep their identity. */
    reset() {
      const embedded = Object.values(this.#embedded);
      for (const [key, value] of Object.entries(this._source)) {
        if (!embedded.includes(key)) this._setField(key, objects.deepClone(value));
      }
      for (const [type, field] of Object.entries(this.#embedded)) {
        for (const kept of this._syncEmbedded(type, field)) kept.reset();
      }
      this.prepareData();
    }

    /** Make a collection match the source. Returns the documents that were already in it. */
    _syncEmbedded(type, field) {
      const previous = new Map(this[field].entries());
      const DocumentClass = client.documentClass(type);
      const kept = [];
      this[field].clear();
      for (const source of this._source[field]) {
        const existing = previous.get(source._id);
        if (existing) kept.push(Object.assign(existing, { _source: source }));
        const child = existing ?? new DocumentClass(source, { parent: this, stored: true });
        this[field].set(source._id, child);
      }
      return kept;
    }

    /** Catch up after a write to this document or to one inside it. */
    _refresh() {
      if (this.parent) this.parent._refresh();
      else this.reset();
    }

    _setField(key, value) {
      this[key] = value;
    }

    // Subclasses and game systems fill these in. `_configure` stands in for class fields,
    // which would be set only after the first `reset`.
    _configure() {}
    prepareData() {}
    async _preCreate(_data, _options, _user) {}
    async _preUpdate(_changes, _options, _user) {}
    async _preDelete(_options, _user) {}
    _onCreate(_data, _options, _userId) {}
    _onUpdate(_change, _options, _userId) {}
    _onDelete(_options, _userId) {}
    static _preOperation(_entries, _options) {}
    static _onOperation(_documents, _options, _userId) {}
  }
  return Document;
}
