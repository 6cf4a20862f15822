/** A client's side of writing: the pre-hooks and the diff before, the hooks in every client after. */
import * as objects from "./objects.mjs";
import { cleanChanges, EMBEDDED } from "./schema.mjs";
import { childUuid } from "./store.mjs";
import { NotModelled } from "./strict.mjs";

const WITH_STATS = new Set(["Actor", "Item", "ActiveEffect", "Scene", "Combat", "ChatMessage"]);

export class Database {
  #client;
  #requests = new Map();
  #lastRequest = 0;

  /** @param {import("./client.mjs").Client} client */
  constructor(client) {
    this.#client = client;
  }

  /** How many writes the server has not answered yet. */
  get pending() {
    return this.#requests.size;
  }

  /** @returns {Promise<object[]>} The documents written. */
  async write(action, type, inputs, options = {}) {
    const { operation } = await this.#prepare(action, type, inputs, options);
    return operation.entries.length ? (await this.#send([operation]))[0] : [];
  }

  /** v14's `modifyBatch`: one request, all or nothing. */
  async writeBatch(requests) {
    const operations = [];
    for (const { action, documentName, data, updates, ids, ...options } of requests) {
      const prepared = await this.#prepare(action, documentName, data ?? updates ?? ids, options);
      if (prepared.cancelled) return [];
      if (prepared.operation.entries.length) operations.push(prepared.operation);
    }
    return operations.length ? this.#send(operations) : [];
  }

  #send(operations) {
    const requestId = ++this.#lastRequest;
    return new Promise((resolve, reject) => {
      this.#client.connection.send({ kind: "write", requestId, operations });
      this.#requests.set(requestId, { resolve, reject });
    });
  }

  async #prepare(action, type, inputs, given) {
    if (!Array.isArray(inputs)) throw new Error(`To ${action} ${type} documents, give an array.`);
    if (given.pack) throw new NotModelled("compendiums");
    const parent = given.parent ?? null;
    const defaults = action === "update" ? { diff: true, recursive: true } : {};
    const options = { action, render: true, ...defaults, ...given, parent };
    const entries = [];
    let cancelled = false;
    for (const input of inputs) {
      let entry;
      if (action === "create") entry = await this.#toCreate(type, input, options);
      else if (action === "update") entry = await this.#toUpdate(type, input, options);
      else entry = await this.#toDelete(type, input, options);
      if (entry) entries.push(entry);
      cancelled ||= entry === false;
    }
    this.#client.documentClass(type)._preOperation(entries, options);
    const { parent: _, ...sent } = options;
    const operation = { action, type, parentUuid: parent?.uuid ?? null, entries, options: sent };
    return { operation, cancelled };
  }

  async #allowed(verb, document, ...args) {
    const { game, Hooks, userId } = this.#client;
    if ((await document[`_pre${verb}`](...args, game.user)) === false) return false;
    const hook = `pre${verb}${document.documentName}`;
    return Boolean(args.at(-1).noHook) || Hooks.call(hook, document, ...args, userId);
  }

  #existing(type, id, { parent }) {
    const document = this.#client.fromUuid(childUuid(parent?.uuid, type, id));
    if (!document) throw new Error(`${type} "${id}" does not exist!`);
    return document;
  }

  async #toCreate(type, input, options) {
    const data = objects.isPlainObject(input) ? objects.expandObject(input) : input.toObject();
    const document = new (this.#client.documentClass(type))(data, { parent: options.parent });
    return (await this.#allowed("Create", document, data, options)) && document.toObject();
  }

  /** @returns {Promise<object|false|null>} False if cancelled, null if nothing would change. */
  async #toUpdate(type, input, options) {
    if (!input._id) throw new Error("Every update needs an _id.");
    if (!options.recursive) throw new NotModelled("updates with recursive: false");
    const document = this.#existing(type, input._id, options);
    const paths = Object.keys(objects.flattenObject(input));
    if (this.#client.generation >= 14 && paths.some((path) => /(^|\.)[-=]=/.test(path))) {
      this.#client.warnings.push('The "-=" and "==" key prefixes are deprecated in v14.');
    }
    const changes = objects.expandObject(input);
    if (!(await this.#allowed("Update", document, changes, options))) return false;
    const { _source: source } = document;
    const plain = objects.operatorsToKeys(objects.expandObject(changes));
    const { _id, ...cleaned } = cleanChanges(type, source, plain, this.#client.schemaContext);
    // The diff is against what this client has seen, not against writes still under way.
    const diff = options.diff ? objects.diffObject(source, cleaned) : cleaned;
    return objects.isEmpty(diff) ? null : { ...diff, _id };
  }

  async #toDelete(type, id, options) {
    const document = this.#existing(type, id, options);
    return (await this.#allowed("Delete", document, options)) && { _id: id };
  }

  /** Take in the server's word on a write, this client's or another's. */
  receive({ requestId, error, operations, userId }) {
    const request = this.#requests.get(requestId);
    this.#requests.delete(requestId);
    if (error) {
      this.#client.ui.notifications.error(error);
      request.reject(new Error(error));
      return;
    }
    const written = operations.map((operation) => this.#apply(operation));
    operations.forEach((operation, index) => {
      this.#announce(operation, written[index], userId);
    });
    request?.resolve(written);
  }

  #apply(operation) {
    const client = this.#client;
    const { action, type, parentUuid, entries } = operation;
    const find = () => entries.map(({ _id }) => client.fromUuid(childUuid(parentUuid, type, _id)));
    const parent = parentUuid && client.fromUuid(parentUuid);
    const before = find();
    client.store.commit(operation);
    if (!parent) for (const { _id } of entries) client.syncRoot(type, _id);
    else if (parent.documentName === "Scene") {
      parent._syncEmbedded(type, EMBEDDED.Scene[type]);
      if (action === "update") for (const document of before) document.reset();
    } else parent._refresh();
    return action === "delete" ? before : find();
  }

  #announce({ action, type, entries, options: sent }, documents, userId) {
    const { Hooks, generation, scheduler } = this.#client;
    const modifiedTime = Math.round(scheduler.now());
    const options = { ...sent, modifiedTime, parent: documents[0].parent };
    documents.forEach((document, index) => {
      const entry = entries[index];
      if (action === "create") document._onCreate(entry, options, userId);
      if (action === "delete") document._onDelete(options, userId);
      if (action !== "update") {
        Hooks.callAll(`${action}${type}`, document, options, userId);
        return;
      }
      const change = generation >= 14 ? objects.keysToOperators(entry) : entry;
      if (WITH_STATS.has(type)) change._stats = { modifiedTime, lastModifiedBy: userId };
      document._onUpdate(change, options, userId);
      Hooks.callAll(`update${type}`, document, change, options, userId);
    });
    this.#client.documentClass(type)._onOperation(documents, options, userId);
  }
}
