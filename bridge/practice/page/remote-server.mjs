/** A page's line to the server in the shared worker. */
export class RemoteServer {
  #port;
  #calls = new Map();
  #lastCall = 0;
  #receive;

  /**
   * @param {string} key Tabs with the same key share a world.
   * @param {object} seed The world to begin with, if none is stored.
   * @param {(error: Error) => void} onFailure
   */
  constructor(key, seed, onFailure) {
    const worker = new SharedWorker(new URL("host.mjs", import.meta.url), { type: "module" });
    worker.onerror = () => onFailure(new Error("The table's shared worker did not start."));
    this.#port = worker.port;
    this.#port.onmessage = ({ data }) => {
      if (data.ping) return this.#port.postMessage({});
      if (data.message) return this.#receive(data.message);
      const { resolve, reject = onFailure } = this.#calls.get(data.id) ?? {};
      this.#calls.delete(data.id);
      return data.error ? reject(new Error(data.error)) : resolve(data.value);
    };
    this.#port.postMessage({ open: { key, seed } });
  }

  connect(user, receive) {
    this.#receive = receive;
    this.#port.postMessage({ join: user });
    return {
      send: (message) => this.#port.postMessage({ send: JSON.parse(JSON.stringify(message)) }),
      close: () => this.#port.postMessage({ close: true }),
    };
  }

  /**
   * @param {"log"|"clearLog"|"export"|"restore"|"intercept"|"release"|"setLatency"} control
   * @param {unknown} [argument]
   */
  call(control, argument) {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastCall;
      this.#calls.set(id, { resolve, reject });
      this.#port.postMessage({ id, control, argument });
    });
  }
}
