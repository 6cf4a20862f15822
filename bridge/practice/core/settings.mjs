import { deepClone } from "./objects.mjs";
import { Strict } from "./strict.mjs";

/** A browser's `localStorage`, for where there is none. Give two tabs the same one. */
export class MemoryStorage {
  #items = new Map();

  getItem(key) {
    return this.#items.get(key) ?? null;
  }

  setItem(key, value) {
    this.#items.set(key, String(value));
  }

  removeItem(key) {
    this.#items.delete(key);
  }
}

/** `game.settings`. Client scope stays in the browser; the others are documents that all can read. */
export class Settings extends Strict {
  settings = new Map();
  menus = new Map();
  #client;
  #texts = new Map();

  /** @param {import("./client.mjs").Client} client */
  constructor(client) {
    super();
    this.#client = client;
    this.storage = new Map([
      ["client", client.storage],
      ["world", client.collections.Setting],
    ]);
  }

  register(namespace, key, data) {
    const scope = ["world", "user"].includes(data.scope) ? data.scope : "client";
    const id = `${namespace}.${key}`;
    this.settings.set(id, { ...data, default: data.default ?? null, id, namespace, key, scope });
  }

  registerMenu(namespace, key, data) {
    const { ApplicationV2 } = this.#client.globals.foundry.applications.api;
    if (!(data.type?.prototype instanceof ApplicationV2)) {
      throw new Error("A settings menu's type must be a subclass of ApplicationV2.");
    }
    this.menus.set(`${namespace}.${key}`, { ...data, key: `${namespace}.${key}`, namespace });
  }

  get(namespace, key) {
    const config = this.#config(namespace, key);
    const json = this.#stored(config);
    if (json === null) return deepClone(config.default);
    // Text cannot be changed by whoever gets it, so a long one need not be parsed at each read.
    if (this.#texts.get(config)?.json === json) return this.#texts.get(config).value;
    const value = JSON.parse(json);
    if (typeof value === "string" && config.type?.name === "String") this.#texts.set(config, { json, value });
    const casts = value !== null && ["String", "Number", "Boolean"].includes(config.type?.name);
    return casts ? config.type(value) : value;
  }

  async set(namespace, key, value, options = {}) {
    const config = this.#config(namespace, key);
    const json = JSON.stringify(value === undefined ? config.default : value);
    const { game, storage, userId } = this.#client;
    if (config.scope === "client") {
      const changed = json !== this.#stored(config);
      storage.setItem(config.id, json);
      if (changed) config.onChange?.(this.get(namespace, key), options);
    } else {
      if (!game.ready) throw new Error("A world setting cannot be set before the game is ready.");
      const existing = this.#document(config);
      const data = { key: config.id, value: json, user: config.scope === "user" ? userId : null };
      // Two first writes at once make two documents, and only the first is ever read.
      if (existing) await existing.update({ value: json }, options);
      else await this.#client.documentClass("Setting").create(data, options);
    }
    return JSON.parse(json);
  }

  #config(namespace, key) {
    const config = this.settings.get(`${namespace}.${key}`);
    if (!config) throw new Error(`"${namespace}.${key}" is not a registered game setting`);
    return config;
  }

  #stored(config) {
    if (config.scope === "client") return this.#client.storage.getItem(config.id);
    return this.#document(config)?.value ?? null;
  }

  #document({ id, scope }) {
    const user = scope === "user" ? this.#client.userId : null;
    return this.#client.collections.Setting.find((it) => it.key === id && it.user === user);
  }
}
