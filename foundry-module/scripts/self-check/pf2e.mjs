/**
 * What the adapter assumes of the pf2e system.
 * @import {Checks} from "./bench.mjs"
 */
import { numberAt } from "../systems/generic.mjs";
import { adapter } from "../systems/index.mjs";
import { STATS } from "../systems/pf2e.mjs";
import { eventually, expect, pause, project } from "./bench.mjs";
import { FOLLOW_UP_MS, HP, needsOwnGame, sheetChecks } from "./sheet.mjs";

/** @param {any} actor */
const stored = (actor) =>
  actor.itemTypes.condition.map((/** @type {any} */ { slug, value }) => [slug, value]).sort();

/** @type {Checks} */
const checks = {
  ...sheetChecks(STATS, "will"),

  async "A condition takes an absolute value, and the system applies its modifier"({ first: { actor } }) {
    needsOwnGame();
    const armour = actor.system.attributes.ac.value;
    for (const value of [3, 1]) {
      await project(actor, [{ condition: "frightened", value }]);
      expect([stored(actor), actor.system.attributes.ac.value], [[["frightened", value]], armour - value]);
    }
    await project(actor, []);
  },

  async "What a condition implies is the system's, and Unconscious comes without Prone"({ actor }) {
    needsOwnGame();
    await project(actor, [{ condition: "unconscious" }]);
    const { icons, granted } = adapter().conditions(actor);
    const found = [
      ["blinded", "off-guard", "prone"].map((slug) => actor.hasCondition(slug)),
      icons.length,
      granted,
    ];
    await project(actor, []);
    expect([...found, stored(actor)], [[true, true, false], 1, {}, []]);
  },

  async "Drained costs hit points when made by hand, and none when we write it"({ second: { actor } }) {
    needsOwnGame();
    const health = () => numberAt(actor._source, HP) ?? 0;
    const left = health() - Math.max(1, actor.level);
    await actor.increaseCondition("drained");
    await eventually(health, left);
    expect(
      adapter()
        .conditions(actor)
        .icons.map(({ asIs }) => asIs),
      [true],
    );
    for (const value of [1, 2]) await project(actor, [{ condition: "drained", value }]);
    await project(actor, []);
    await project(actor, [{ condition: "drained", value: 1 }]);
    await pause(FOLLOW_UP_MS);
    await project(actor, []);
    expect(health(), left);
  },

  async "Persistent damage takes a formula, and what the system would drop is not written"({ actor }) {
    needsOwnGame();
    const found = [];
    for (const type of ["fire", "vitality"]) {
      await project(actor, [{ condition: "persistent-damage", fields: { type, damage: "1d6" } }]);
      found.push(actor.itemTypes.condition.map((/** @type {any} */ { system }) => system.persistent.formula));
      await project(actor, []);
    }
    expect(found, [["1d6"], []]);
  },
};

/** With the scratch actor's sheet. */
export const PF2E = { sheet: { attributes: { hp: { value: 20, max: 20 } } }, checks };
