/**
 * What the adapter assumes of the dnd5e system.
 * @import {Checks} from "./bench.mjs"
 */
import { game, loose, statusList } from "../compat.mjs";
import { STATS } from "../systems/dnd5e.mjs";
import { numberAt } from "../systems/generic.mjs";
import { adapter } from "../systems/index.mjs";
import { eventually, expect, pause, project } from "./bench.mjs";
import { FOLLOW_UP_MS, sheetChecks } from "./sheet.mjs";

/** @type {Checks} */
const checks = {
  ...sheetChecks(STATS, "wis"),

  "The rules version is modern or legacy, and statuses have fixed ids"() {
    const version = loose(game().settings).get("dnd5e", "rulesVersion");
    const ids = ["prone", "exhaustion"].map((status) => statusList().find(({ id }) => id === status)?._id);
    expect([["modern", "legacy"].includes(version), ids], [true, ["dnd5eprone000000", "dnd5eexhaustion0"]]);
    return version;
  },

  async "Exhaustion's effect follows its attribute"({ actor }) {
    for (const level of [2, 1, 0]) {
      await actor.update({ "system.attributes.exhaustion": level }, { diff: false });
      await eventually(
        () => [actor.system.attributes.exhaustion, actor.effects.has("dnd5eexhaustion0")],
        [level, level > 0],
      );
    }
  },

  async "Unconscious brings Prone, unless we decline it"({ first, second }) {
    await first.actor.toggleStatusEffect("unconscious", { active: true });
    await eventually(() => first.actor.statuses.has("prone"), true);
    await project(second.actor, [{ condition: "unconscious" }]);
    await pause(FOLLOW_UP_MS);
    expect(
      ["unconscious", "prone"].map((id) => second.actor.statuses.has(id)),
      [true, false],
    );
  },

  async "The system takes a grappled creature's speed, and lists immunities"({ actor }) {
    await project(actor, [{ condition: "grappled" }]);
    const speed = numberAt(actor, STATS[1][1]);
    await project(actor, []);
    await actor.update({ "system.traits.ci.value": ["poisoned"] });
    expect([speed, adapter().immunities(actor)], [0, ["poisoned"]]);
  },
};

/** With the scratch actor's sheet. */
export const DND5E = {
  sheet: { attributes: { hp: { value: 20, max: 20 }, movement: { walk: "30" } } },
  checks,
};
