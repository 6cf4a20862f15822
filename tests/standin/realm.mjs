/** Several tabs in one Node process, each with its own globals. Needs `--experimental-vm-modules`. */
import { readFileSync } from "node:fs";
import vm from "node:vm";

/**
 * Run an ES module and its imports as a client's own copy.
 * @param {import("../../bridge/practice/core/index.mjs").Client} client
 * @param {URL} entry
 * @param {object} [browser] More globals, such as `WebSocket` and `sessionStorage`.
 * @returns {Promise<{exports: object, window: object}>}
 */
export async function loadInRealm(client, entry, browser = {}) {
  const { scheduler } = client;
  // A closed tab's timers never fire.
  const setTimeout = (callback, delay) => scheduler.setTimeout(() => client.closed || callback(), delay);
  const setInterval = (callback, delay, interval = {}) => {
    interval.timer = setTimeout(() => {
      setInterval(callback, delay, interval);
      callback();
    }, delay);
    return interval;
  };
  const window = vm.createContext({
    ...{ console, URL, structuredClone, queueMicrotask, clearTimeout: scheduler.clearTimeout },
    ...{ setTimeout, setInterval, clearInterval: (interval) => scheduler.clearTimeout(interval?.timer) },
    localStorage: client.storage,
    ...client.globals,
    ...browser,
  });
  vm.runInContext("globalThis.window = globalThis", window);
  const loaded = new Map();
  const load = (url) => {
    if (!loaded.has(url.href)) {
      const options = { context: window, identifier: url.href };
      loaded.set(url.href, new vm.SourceTextModule(readFileSync(url, "utf8"), options));
    }
    return loaded.get(url.href);
  };
  const module = load(entry);
  await module.link((specifier, importer) => load(new URL(specifier, importer.identifier)));
  await module.evaluate();
  return { exports: module.namespace, window };
}
