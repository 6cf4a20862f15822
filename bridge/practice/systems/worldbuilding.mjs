/** Simple Worldbuilding, after foundryvtt/worldbuilding at 02659bc. */
import { isPlainObject } from "../core/objects.mjs";

/** module/helper.js, clampResourceValues: a resource is shown within its limits, in groups too. */
function clampResources(group) {
  for (const attribute of Object.values(group).filter(isPlainObject)) {
    if (attribute.dtype !== "Resource") clampResources(attribute);
    else attribute.value = Math.min(Math.max(attribute.value, attribute.min || 0), attribute.max || 0);
  }
}

/** @type {import("./index.mjs").GameSystem} */
export const worldbuilding = {
  id: "worldbuilding",
  title: "Simple Worldbuilding",
  version: "0.8.2",
  // template.json. An attribute is `{value, label, dtype}`, by itself or one level down in a group.
  templates: {
    Actor: {
      character: {
        biography: "",
        health: { value: 10, min: 0, max: 10 },
        power: { value: 5, min: 0, max: 5 },
        attributes: {},
        groups: {},
      },
    },
    Item: { item: { description: "", quantity: 1, weight: 0, attributes: {}, groups: {} } },
  },

  creature: ({ hp }) => ({ type: "character", system: { health: { value: hp, max: hp } } }),

  install({ CONFIG, Hooks, globals }) {
    Hooks.once("init", () => {
      // module/actor.js, prepareDerivedData.
      CONFIG.Actor.documentClass = class SimpleActor extends globals.Actor {
        prepareDerivedData() {
          clampResources(this.system.attributes);
        }
      };
    });
  },
};
