/** The shared worker that plays Foundry's server for every tab, and keeps each world in IndexedDB. */
import { Server } from "../core/server.mjs";

// A tab that crashes says no goodbye. Pings are messages, which background tabs still answer.
const PING_MS = 2000;
const MISSED_PINGS = 30;

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const opening = indexedDB.open("practice-table");
opening.onupgradeneeded = () => opening.result.createObjectStore("worlds");
const database = result(opening);

class Host {
  /** Settles once all writes so far are stored. No tab hears of a write before that. */
  saved = Promise.resolve();
  #waiting = false;

  static async open(key, seed) {
    const stored = await result((await database).transaction("worlds").objectStore("worlds").get(key));
    return new Host(key, stored ?? seed);
  }

  constructor(key, world) {
    this.key = key;
    this.server = new Server(world, { onCommit: () => this.#save() });
  }

  #save() {
    if (this.#waiting) return;
    this.#waiting = true;
    this.saved = this.saved.then(async () => {
      const transaction = (await database).transaction("worlds", "readwrite");
      this.#waiting = false;
      transaction.objectStore("worlds").put(this.server.export(), this.key);
      // With no room to store it, the world still lasts as long as a tab is open.
      await new Promise((resolve) => {
        transaction.oncomplete = resolve;
        transaction.onabort = resolve;
      });
    });
  }

  /** What a page may ask of the server, besides playing. */
  controls = {
    log: () => this.server.log,
    clearLog: () => void this.server.log.splice(0),
    export: () => this.server.export(),
    intercept: (fault) => this.server.intercept(fault),
    release: () => this.server.release(),
    setLatency: (latency) => void Object.assign(this.server, { latency }),
    restore: (world) => {
      this.server.restore(world);
      this.#save();
    },
  };
}

/** @type {Map<string, Promise<Host>>} */
const hosts = new Map();

/** @param {MessagePort} port */
function serve(port) {
  let opened;
  let connection;
  let pinging;
  let missed = 0;

  function close() {
    clearInterval(pinging);
    connection?.close();
  }

  function join(host, user) {
    const post = (message) => host.saved.then(() => port.postMessage({ message }));
    connection = host.server.connect(user, post);
    pinging = setInterval(() => {
      if (++missed <= MISSED_PINGS) return port.postMessage({ ping: true });
      close();
      post({ kind: "shutdown" });
    }, PING_MS);
  }

  port.onmessage = async ({ data }) => {
    missed = 0;
    try {
      if (data.open) {
        const { key, seed } = data.open;
        if (!hosts.has(key)) hosts.set(key, Host.open(key, seed));
        opened = hosts.get(key);
      }
      const host = await opened;
      if (data.join) join(host, data.join);
      if (data.send) connection.send(data.send);
      if (data.close) close();
      if (data.control) port.postMessage({ id: data.id, value: host.controls[data.control](data.argument) });
    } catch (error) {
      port.postMessage({ id: data.id, error: error.message });
    }
  };
}

addEventListener("connect", (event) => serve(event.ports[0]));
