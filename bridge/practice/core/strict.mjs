/** Thrown where real Foundry might do something, but the stand-in cannot say what. */
export class NotModelled extends Error {
  /** @param {string} what */
  constructor(what) {
    super(`The Foundry stand-in does not model ${what}.`);
    this.name = "NotModelled";
  }
}

// Promises, JSON and test tools probe every object for these.
const PROBES = new Set(["then", "toJSON", "inspect", "nodeType", "__proto__", "href"]);

/**
 * Make reading an unknown property throw, so that nothing passes by reading `undefined`.
 * @template {object} T
 * @param {string} name
 * @param {T} target
 * @returns {T}
 */
export function strict(name, target) {
  return new Proxy(target, {
    get(object, key, receiver) {
      if (key in object || typeof key === "symbol" || PROBES.has(key)) {
        return Reflect.get(object, key, receiver);
      }
      throw new NotModelled(`${name || receiver.constructor.name}.${key}`);
    },
  });
}

/** The same for a class: the trap ends its prototype chain, so known properties cost nothing. */
export class Strict {}
Object.setPrototypeOf(Strict.prototype, strict("", {}));
