/**
 * Simple Worldbuilding: a stat binds to the sheet's attribute of the same name.
 * @import {Adapter} from "../types"
 */
import { description } from "../settings.mjs";
import { generic } from "./generic.mjs";

/** @type {Adapter} */
export const worldbuilding = {
  ...generic,
  bindings: () => ({
    ...Object.fromEntries(description()?.stats.map(({ id }) => [id, `system.attributes.${id}.value`]) ?? []),
    hp: "system.health.value",
    "max-hp": "system.health.max",
    power: "system.power.value",
  }),
};
