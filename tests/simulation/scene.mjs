/** What the tests with explicit results share: a Pathfinder fight, and ways to act in it and read it. */
import assert from "node:assert/strict";
import { after, afterEach } from "node:test";
import { Python } from "./daemon.mjs";
import { GAMES } from "./games.mjs";
import { cardsIn } from "./outcome.mjs";
import { Table } from "./table.mjs";

const python = new Python();
const tables = [];
after(() => python.stop());
afterEach(async () => {
  for (const table of tables.splice(0)) {
    await table.close();
    assert.deepEqual(table.errors, []);
  }
});

export function emptyTable(options) {
  tables.push(new Table(python, { ruleset: "pf2e", stats: GAMES[0].stats, ...options }));
  return tables.at(-1);
}

/** Round 1, Mira's turn. As each of her turns ends, she burns for 3 of her 28 hit points and her fear of 4 fades. */
export async function burningMira(options, user = "gm") {
  const table = emptyTable(options);
  const gm = await table.join(user);
  await table.settle();
  await apply(gm, "Mira", "persistent-damage", { fields: { type: "fire", damage: "3" } });
  await apply(gm, "Mira", "frightened", { value: 4 });
  return { table, gm };
}

/** Waits for Foundry's part and then for Boonbane's. */
export async function played(tab, action) {
  const result = await tab.table.done(action);
  await tab.table.settle();
  return result;
}

export async function apply(tab, name, condition, options) {
  const { ok, notices } = await played(tab, tab.api.apply(tab.actor(name), condition, options));
  assert.deepEqual({ ok, notices }, { ok: true, notices: [] });
}

export async function click(tab, ...buttons) {
  for (const button of buttons) await played(tab, tab.combat[button]());
}

/** Waits for Foundry's part alone. */
export async function rush(tab, ...buttons) {
  for (const button of buttons) await tab.table.done(tab.combat[button]());
}

export const icons = (tab, name) => Array.from(tab.actor(name).effects, (effect) => effect.name).sort();
export const health = (tab, name) => tab.actor(name).system.health.value;

/** Her hit points, her icons, and each card's word of her burning, all tell the same number of turns. */
export function assertBurned(tab, turns) {
  const lines = cardsIn(tab).flatMap((card) => card.lines);
  assert.deepEqual(
    {
      health: health(tab, "Mira"),
      icons: icons(tab, "Mira"),
      told: lines.filter(({ gm }) => /takes 3/.test(gm)).length,
    },
    {
      health: 28 - 3 * turns,
      icons: [`Frightened ${4 - turns}`, "Persistent Damage (fire, 3)"],
      told: turns,
    },
  );
}

/** A test is run at each of these moments after a click, which between them lie before, in and after its step. */
export const MOMENTS_MS = [0, 1.5, 10, 30, 50, 70, 100];
