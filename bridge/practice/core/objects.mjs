/** Plain data: paths, merging and diffing, as Foundry's updates use them. */
import { NotModelled } from "./strict.mjs";

/** v14's way to delete a key in an update. */
export class ForcedDeletion {}

/** v14's way to replace a value rather than merge into it. */
export class ForcedReplacement {
  constructor(value) {
    this.value = value;
  }

  static create(value) {
    return new ForcedReplacement(value);
  }
}

/** Also true for objects of another realm, since a simulation gives each client its own. */
export function isPlainObject(value) {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

const mapEntries = (object, convert) => Object.fromEntries(Object.entries(object).map(convert));
const own = (object, key) => (Object.hasOwn(object, key) ? object[key] : undefined);

export function deepClone(value) {
  if (Array.isArray(value)) return value.map(deepClone);
  if (!isPlainObject(value)) return value;
  const copy = { ...value };
  for (const key in copy) if (typeof copy[key] === "object") copy[key] = deepClone(copy[key]);
  return copy;
}

/** What is left of a value after a trip over the network. */
export const duplicate = (value) => JSON.parse(JSON.stringify(value));

export function getProperty(object, path) {
  if (!path || !object) return undefined;
  if (path in object) return object[path];
  const step = (at, key) => (at && typeof at === "object" && key in at ? at[key] : undefined);
  return path.split(".").reduce(step, object);
}

export const hasProperty = (object, path) => getProperty(object, path) !== undefined;

export function setProperty(object, path, value) {
  const keys = path.split(".");
  if (keys.some((key) => ["__proto__", "constructor", "prototype"].includes(key))) return false;
  const last = keys.pop();
  let target = object;
  for (const key of keys) {
    target[key] ??= {};
    target = target[key];
  }
  const changed = target[last] !== value;
  target[last] = value;
  return changed;
}

/** Dotted keys become paths at every depth, which mangles a UUID used as a key. */
export function expandObject(value) {
  if (Array.isArray(value)) return value.map(expandObject);
  if (!isPlainObject(value)) return value;
  const expanded = {};
  for (const [key, item] of Object.entries(value)) setProperty(expanded, key, expandObject(item));
  return expanded;
}

export function flattenObject(object) {
  const flatten = ([key, value]) =>
    isPlainObject(value) && !isEmpty(value)
      ? Object.entries(flattenObject(value)).map(([path, leaf]) => [`${key}.${path}`, leaf])
      : [[key, value]];
  return Object.fromEntries(Object.entries(object).flatMap(flatten));
}

export function isEmpty(value) {
  if (value === undefined || value === null) return true;
  if (Array.isArray(value) || isPlainObject(value)) return Object.keys(value).length === 0;
  return typeof value === "object" && "size" in value && value.size === 0;
}

export function equals(a, b) {
  const alike = (Array.isArray(a) && Array.isArray(b)) || (isPlainObject(a) && isPlainObject(b));
  if (!alike) return a === b;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => equals(a[key], b[key]));
}

/** Objects merge, arrays are replaced whole, `-=key` deletes and `==key` replaces. */
export function applyChanges(target, changes) {
  for (const [key, value] of Object.entries(changes)) {
    if (key.startsWith("-=")) delete target[key.slice(2)];
    else if (key.startsWith("==")) target[key.slice(2)] = deepClone(value);
    else if (isPlainObject(value)) {
      target[key] = applyChanges(isPlainObject(own(target, key)) ? target[key] : {}, value);
    } else if (value !== undefined) target[key] = deepClone(value);
  }
  return target;
}

/** The part of `changes` that would alter `source`. */
export function diffObject(source, changes) {
  const diff = {};
  for (const [key, value] of Object.entries(changes)) {
    if (key.startsWith("-=")) {
      if (Object.hasOwn(source, key.slice(2))) diff[key] = null;
    } else if (key.startsWith("==")) diff[key] = value;
    else if (isPlainObject(value) && isPlainObject(own(source, key))) {
      const inner = diffObject(source[key], value);
      if (!isEmpty(inner)) diff[key] = inner;
    } else if (value !== undefined && !equals(source[key], value)) diff[key] = value;
  }
  return diff;
}

export function mergeObject(original, other = {}, { inplace = true, ...unknown } = {}) {
  if (!isEmpty(unknown)) throw new NotModelled(`mergeObject's ${Object.keys(unknown)} option`);
  return applyChanges(inplace ? original : deepClone(original), expandObject(other));
}

/** v14's operators as v13's key prefixes, the one form that the stand-in sends and applies. */
export function operatorsToKeys(changes) {
  return mapEntries(changes, ([key, value]) => {
    if (value instanceof ForcedDeletion) return [`-=${key}`, null];
    if (value instanceof ForcedReplacement) return [`==${key}`, value.value];
    return [key, isPlainObject(value) ? operatorsToKeys(value) : value];
  });
}

export function keysToOperators(changes) {
  return mapEntries(changes, ([key, value]) => {
    if (key.startsWith("-=")) return [key.slice(2), new ForcedDeletion()];
    if (key.startsWith("==")) return [key.slice(2), new ForcedReplacement(value)];
    return [key, isPlainObject(value) ? keysToOperators(value) : value];
  });
}
