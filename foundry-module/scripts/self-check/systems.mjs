/**
 * What the adapters assume of their game systems.
 * @import {Checks} from "./bench.mjs"
 */
import { game, loose, statusList } from "../compat.mjs";
import { family } from "../settings.mjs";
import { STATS as DND5E_STATS } from "../systems/dnd5e.mjs";
import { numberAt } from "../systems/generic.mjs";
import { adapter } from "../systems/index.mjs";
import { STATS as PF2E_STATS } from "../systems/pf2e.mjs";
import { eventually, expect, hushed, NotTried, pause, project } from "./bench.mjs";

const HP = "system.attributes.hp.value";
const FOLLOW_UP_MS = 500;

function needsOwnGame() {
  if (family() !== adapter().ruleset) throw new NotTried("the system's own game is not the chosen one");
}

/**
 * @param {string[][]} stats
 * @param {string} save
 * @returns {Checks}
 */
const sheetChecks = (stats, save) => ({
  "Each bound stat is a number on the sheet"({ actor }) {
    const missing = [HP, ...stats.map(([, path]) => path)].filter((path) => numberAt(actor, path) === null);
    expect({ missing }, { missing: [] });
  },

  async "A house rule's modifier reaches each stat"({ actor }) {
    needsOwnGame();
    const paths = stats.flatMap(([, path, target]) => (target ? [path] : []));
    const before = paths.map((path) => numberAt(actor, path) ?? 0);
    await project(actor, [], Object.fromEntries(paths.map((path) => [path, -5])));
    const missed = paths.filter((path, index) => numberAt(actor, path) !== before[index] - 5);
    await project(actor, []);
    expect({ missed }, { missed: [] });
  },

  async "A save is rolled with no dialog and no message, and gives its die"({ actor }) {
    const before = hushed.count;
    const roll = loose(await adapter().roll(actor, loose({ save, auto: true }), true));
    const bonus = numberAt(actor, stats.find(([id]) => id === save)?.[1] ?? "");
    expect([roll.total - roll.dice[0].total, hushed.count - before], [bonus, 0]);
  },
});

/** @param {any} actor */
const stored = (actor) =>
  actor.itemTypes.condition.map((/** @type {any} */ { slug, value }) => [slug, value]).sort();

/** @type {Checks} */
const PF2E = {
  ...sheetChecks(PF2E_STATS, "will"),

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

/** @type {Checks} */
const DND5E = {
  ...sheetChecks(DND5E_STATS, "wis"),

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
    const speed = numberAt(actor, DND5E_STATS[1][1]);
    await project(actor, []);
    await actor.update({ "system.traits.ci.value": ["poisoned"] });
    expect([speed, adapter().immunities(actor)], [0, ["poisoned"]]);
  },
};

const hp = { value: 20, max: 20 };

/** @type {Record<string, {sheet: object, checks: Checks}>} With the scratch actor's sheet in each. */
export const SYSTEMS = {
  pf2e: { sheet: { attributes: { hp } }, checks: PF2E },
  dnd5e: { sheet: { attributes: { hp, movement: { walk: "30" } } }, checks: DND5E },
};
