/** Work that is shared with a game system or with PF2e Workbench happens once, and can be taken back. */
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { cardsIn } from "./outcome.mjs";
import { apply, click, emptyTable, played, rush } from "./scene.mjs";

const rules = mkdtempSync(join(tmpdir(), "boonbane-"));
after(() => rmSync(rules, { recursive: true }));
writeFileSync(
  join(rules, "house-pf2e.yaml"),
  `extends: pf2e
conditions:
  leeched: {rules: {when: turn-end, do: {increase: drained}}}
  stung: {rules: {when: turn-end, do: {damage: 5}}}
  doomsaid: {rules: {when: turn-end, do: {apply: dead}}}
  rattled: {implies: clumsy, modifies: {will: {add: -3, type: status}, speed: speed / 2}}
  windswept: {rules: {when: turn-end, do: {move: 2, away-from: source}}}
`,
);
writeFileSync(
  join(rules, "house-dnd5e.yaml"),
  `extends: dnd5e
conditions:
  mired: {modifies: {speed: {to: 10}, dex: {add: -2}}}
  stung: {rules: {when: turn-end, do: {damage: 5}}}
`,
);

async function open(system, options) {
  const ruleset = system === "dnd5e" ? "house-dnd5e" : "house-pf2e";
  const table = emptyTable({ system, ruleset, stats: () => ({}), ...options });
  table.startDaemon({ rules });
  const gm = await table.join("gm");
  await table.settle();
  return gm;
}

const stored = (gm, name) => Array.from(gm.actor(name).itemTypes.condition, (item) => item.name).sort();
const hp = (gm, name) => gm.actor(name).system.attributes.hp.value;
const setHp = (gm, name, value) => played(gm, gm.actor(name).update({ "system.attributes.hp.value": value }));
const undo = (gm) => played(gm, gm.module.command({ type: "undo" }));

async function inForce(gm, name) {
  const { conditions } = await played(gm, gm.api.read(gm.actor(name)));
  return Array.from(
    conditions.filter(({ state }) => state === "in-force"),
    ({ id }) => id,
  ).sort();
}

// The Ogre is at its maximum, which Drained lowers too, and Mira is below hers. Both are of level 3.
for (const [name, lead] of [
  ["Mira", []],
  ["Ogre", ["nextTurn"]],
]) {
  test(`pf2e: stepping back over ${name}'s Drained returns its hit points, and forward takes them once`, async () => {
    const gm = await open("pf2e");
    await click(gm, ...lead);
    const full = hp(gm, name);
    await apply(gm, name, "leeched");
    const lost = [];
    for (const button of [
      "nextTurn",
      "previousTurn",
      "nextTurn",
      "nextRound",
      "nextRound",
      "previousRound",
    ]) {
      await click(gm, button);
      lost.push(full - hp(gm, name));
    }
    await click(gm, "nextRound");
    assert.deepEqual([lost.slice(0, 5), full - hp(gm, name)], [[3, 0, 3, 3, 6], 6]);
    assert.deepEqual(stored(gm, name), ["Drained 2"]);
  });

  test(`pf2e: ${name}'s Drained costs hit points once when it is added and raised by hand`, async () => {
    const gm = await open("pf2e");
    const full = hp(gm, name);
    for (const lost of [3, 6]) {
      await played(gm, gm.actor(name).increaseCondition("drained"));
      assert.equal(full - hp(gm, name), lost);
    }
    await undo(gm);
    assert.deepEqual([full - hp(gm, name), stored(gm, name)], [3, ["Drained 1"]]);
  });
}

test("pf2e: Dead marks the combatant as defeated, until it is stepped back over", async () => {
  const gm = await open("pf2e");
  const defeated = () =>
    Array.from(
      gm.combat.turns.filter((seat) => seat.isDefeated),
      ({ name }) => name,
    );
  await apply(gm, "Mira", "doomsaid");
  for (const [button, expected] of [
    ["nextTurn", ["Mira"]],
    ["previousTurn", []],
    ["nextTurn", ["Mira"]],
  ]) {
    await click(gm, button);
    assert.deepEqual(defeated(), expected);
  }
  await setHp(gm, "Goblin Scout", 0);
  assert.deepEqual(defeated(), ["Mira", "Goblin Scout"]);
  await played(gm, gm.actor("Goblin Scout").items.getName("Dead").delete());
  assert.deepEqual(defeated(), ["Mira"]);
  assert.ok(gm.table.server.log.every(({ operations }) => operations[0].type !== "ActiveEffect"));
});

test("pf2e: a mark of defeat that the GM made outlasts our Dead", async () => {
  const gm = await open("pf2e");
  await played(gm, gm.combat.turns[1].update({ defeated: true }));
  await apply(gm, "Ogre", "dead");
  await undo(gm);
  assert.equal(gm.combat.turns[1].defeated, true);
});

test("pf2e: each of the system's conditions is its own Item, both ways, whatever its status is called", async () => {
  const gm = await open("pf2e");
  const ogre = gm.actor("Ogre");
  for (const slug of gm.game.pf2e.ConditionManager.conditionsSlugs) {
    await apply(gm, "Ogre", slug, slug === "persistent-damage" ? { fields: { damage: "1" } } : {});
    assert.deepEqual([slug, ogre.hasCondition(slug), ogre.itemTypes.effect.length], [slug, true, 0]);
    await undo(gm);
  }
  await played(gm, gm.actor("Mira").increaseCondition("deafened"));
  assert.deepEqual([await inForce(gm, "Mira"), stored(gm, "Mira")], [["deafened"], ["Deafened"]]);
});

test("pf2e: persistent damage that the system would drop raises no error, and an unknown type is untyped", async () => {
  const gm = await open("pf2e");
  await played(gm, gm.actor("Ogre").update({ "system.attributes.immunities": [{ type: "fire" }] }));
  for (const type of ["fire", "vitality", "sunlight"])
    await apply(gm, "Ogre", "persistent-damage", { fields: { type, damage: "2" } });
  assert.deepEqual([stored(gm, "Ogre"), gm.notices], [["Persistent Damage (2 untyped)"], []]);
});

test("pf2e: a house rule modifies the sheet and implies Items, and a type of modifier counts once", async () => {
  const gm = await open("pf2e");
  const sheet = () => [gm.actor("Ogre").saves.will.mod, gm.actor("Ogre").system.movement.speeds.land.value];
  assert.deepEqual(sheet(), [3, 25]);
  await apply(gm, "Ogre", "rattled");
  assert.deepEqual([sheet(), stored(gm, "Ogre")], [[0, 12], ["Clumsy 1"]]);
  await apply(gm, "Ogre", "frightened", { value: 2 });
  await gm.reload();
  await gm.table.settle();
  assert.deepEqual(sheet(), [0, 12]);
  await played(gm, gm.api.remove(gm.actor("Ogre"), "rattled"));
  assert.deepEqual([sheet(), gm.actor("Ogre").items.size], [[1, 25], 1]);
});

for (const generation of [13, 14]) {
  test(`dnd5e v${generation}: a house rule modifies the sheet beside the system's own modifiers`, async () => {
    const gm = await open("dnd5e", { generation });
    const sheet = ({ system } = gm.actor("Ogre")) => [
      system.attributes.movement.walk,
      system.abilities.dex.save.value,
    ];
    await apply(gm, "Ogre", "mired");
    assert.deepEqual(sheet(), [10, 0]);
    await apply(gm, "Ogre", "grappled");
    assert.deepEqual(sheet(), [0, 0]);
    await undo(gm);
    assert.deepEqual(sheet(), [10, 0]);
    await undo(gm);
    assert.deepEqual([sheet(), gm.actor("Ogre").effects.size], [[30, 2], 0]);
  });
}

test("dnd5e: the maximum counts temporary maximum hit points", async () => {
  const gm = await open("dnd5e");
  const before = gm.module.statOf(gm.actor("Mira"), "max-hp");
  await played(gm, gm.actor("Mira").update({ "system.attributes.hp.tempmax": 5 }));
  assert.equal(gm.module.statOf(gm.actor("Mira"), "max-hp"), before + 5);
});

test("dnd5e: a combat that ends while automation is off is noted at its last turn", async () => {
  const gm = await open("dnd5e");
  await click(gm, "nextTurn");
  const acting = gm.combat.combatant.id;
  await played(gm, gm.module.setSetting("automation", false));
  await played(gm, gm.combat.delete());
  assert.equal(gm.module.setting("offTrackers").practice.ended[0].tracker.acting, acting);
});

// Will +3, less 1 for Frightened, against DC 15.
for (const [face, left] of [
  [13, []],
  [12, ["fascinated"]],
]) {
  test(`pf2e: a save is the system's roll with nothing added, and ${face} leaves [${left}]`, async () => {
    const gm = await open("pf2e");
    await apply(gm, "Ogre", "frightened", { value: 1 });
    await apply(gm, "Ogre", "fascinated", { repeatSave: { at: "turn-start", save: "will", dc: 15 } });
    gm.client.loadedDice.push(face);
    await click(gm, "nextTurn");
    assert.deepEqual(await inForce(gm, "Ogre"), [...left, "frightened"]);
    assert.deepEqual([gm.client.loadedDice, gm.client.dialogs], [[], []]);
    assert.ok(gm.game.messages.contents.every(({ rolls }) => !rolls.length));
  });
}

test("pf2e: a player's save opens the system's dialog and posts its roll", async () => {
  const gm = await open("pf2e");
  const player = await gm.table.join("player");
  await apply(gm, "Mira", "fascinated", { repeatSave: { save: "will", dc: 15 } });
  await click(gm, "nextTurn");
  const { questions } = await played(gm, player.api.read(player.actor("Mira")));
  player.client.loadedDice.push(8);
  await played(gm, player.module.rollQuestion(questions[0]));
  assert.deepEqual([await inForce(gm, "Mira"), player.client.dialogs], [[], ["will"]]);
  assert.equal(gm.game.messages.filter(({ rolls }) => rolls.length).length, 1);
});

const dying = (gm) => apply(gm, "Mira", "dying");
/** For each setting: its values, what is played, the condition to look at, and what is left without it and with it. */
const WORKBENCH = {
  autoReduceStunned: [
    [false, true],
    (gm) => apply(gm, "Ogre", "stunned", { value: 4 }).then(() => click(gm, "nextTurn")),
    "Ogre",
    "stunned",
    [1, 4],
  ],
  autoGainDyingAtZeroHP: [["none", "addOne"], (gm) => setHp(gm, "Mira", 0), "Mira", "dying", [1, 0]],
  autoGainDyingIfTakingDamageWhenAlreadyDying: [
    ["no", "yes"],
    (gm) => dying(gm).then(() => setHp(gm, "Mira", 5)),
    "Mira",
    "dying",
    [2, 1],
  ],
  giveWoundedWhenDyingRemoved: [
    [false, true],
    (gm) => dying(gm).then(() => played(gm, gm.api.remove(gm.actor("Mira"), "dying"))),
    "Mira",
    "wounded",
    [1, 0],
  ],
};

for (const [key, [values, play, name, slug, expected]] of Object.entries(WORKBENCH)) {
  for (const [index, value] of values.entries()) {
    test(`Workbench's ${key} set to ${value} leaves the work to ${index ? "it" : "us"}`, async () => {
      const gm = await open("pf2e");
      const id = "xdy-pf2e-workbench";
      gm.game.modules.set(id, { id, active: true });
      gm.game.settings.register(id, key, { scope: "world", default: values[0] });
      await played(gm, gm.game.settings.set(id, key, value));
      await play(gm);
      assert.equal(gm.actor(name).getCondition(slug)?.value ?? 0, expected[index]);
      assert.equal(gm.notices.filter((text) => text.includes("Workbench")).length, index);
    });
  }
}

const square = (gm, name) => [gm.token(name)._source.x / 100, gm.token(name)._source.y / 100];

async function windswept(gridType) {
  const gm = await open("worldbuilding");
  await played(gm, gm.token("Tobin").update({ x: 400, y: 200 }));
  await played(gm, gm.token("Mira").parent.update({ "grid.type": gridType }));
  await apply(gm, "Mira", "windswept", { source: gm.actor("Tobin") });
  await click(gm, "nextTurn");
  return gm;
}

test("a rule at the end of a turn moves its token, and stepping back returns it", async () => {
  const gm = await windswept(1);
  assert.deepEqual(square(gm, "Mira"), [4, 5]);
  await click(gm, "previousTurn");
  assert.deepEqual(square(gm, "Mira"), [4, 3]);
  await click(gm, "nextTurn");
  assert.deepEqual(square(gm, "Mira"), [4, 5]);
});

for (const [kind, type] of Object.entries({ gridless: 0, hexagonal: 2 })) {
  test(`on a ${kind} scene the GM is told to move the token by hand`, async () => {
    const gm = await windswept(type);
    assert.deepEqual(square(gm, "Mira"), [4, 3]);
    assert.match(gm.game.messages.contents.at(-1).flags.boonbane.card, /Move Mira by hand: 2 squares/);
  });
}

for (const system of ["pf2e", "dnd5e"]) {
  test(`${system}: a rule's damage comes off the system's temporary hit points first`, async () => {
    const gm = await open(system);
    const full = hp(gm, "Mira");
    await played(gm, gm.actor("Mira").update({ "system.attributes.hp.temp": 3 }));
    await apply(gm, "Mira", "stung");
    await click(gm, "nextTurn");
    assert.deepEqual([gm.actor("Mira").system.attributes.hp.temp, hp(gm, "Mira")], [0, full - 2]);
  });
}

for (const [system, condition, save] of [
  ["pf2e", "fascinated", "will"],
  ["dnd5e", "poisoned", "wis"],
]) {
  test(`${system}: an NPC's save is rolled before the turns that wait behind it, and only once`, async () => {
    const gm = await open(system);
    await apply(gm, "Ogre", condition, { duration: "2 rounds", repeatSave: { save, dc: 15 } });
    gm.table.dice.push(20, 1);
    gm.table.daemon.cut(2_000);
    await rush(gm, "nextRound", "nextRound", "nextRound");
    await gm.reload();
    await gm.table.settle();
    const results = cardsIn(gm).flatMap(({ lines }) => lines.filter(({ kind }) => kind === "result"));
    assert.deepEqual([results.length, gm.table.dice], [1, [1]]);
    assert.match(results[0].gm, /success/);
  });

  test(`${system}: the numbers that the system works out from an icon reach the daemon, and move no dice`, async () => {
    const gm = await open(system);
    await apply(gm, "Ogre", system === "pf2e" ? "frightened" : "grappled");
    assert.equal(JSON.parse(gm.module.setting("progress").table).serial, 1);
    if (system === "pf2e") {
      await apply(gm, "Mira", "frightened", { value: 2 });
      await apply(gm, "Mira", condition, { repeatSave: { save, dc: 15 } });
      await click(gm, "nextTurn");
      assert.equal(cardsIn(gm).at(-1).questions[0].modifier, 7 - 2);
    } else {
      await apply(gm, "Ogre", "prone");
      const stand = { type: "act", who: gm.actor("Ogre").uuid, action: "stand" };
      assert.match((await played(gm, gm.module.command(stand))).notices[0], /speed of 0/);
    }
  });
}

for (const [level, change] of [
  [1, (gm) => gm.api.apply(gm.actor("Ogre"), "exhaustion", { value: 1 })],
  [0, (gm) => gm.api.remove(gm.actor("Ogre"), "exhaustion")],
]) {
  for (const refusals of [0, 1]) {
    test(`dnd5e: exhaustion ${level} holds if the tab goes before the system follows, with ${refusals} refused`, async () => {
      const gm = await open("dnd5e");
      const { server } = gm.table;
      if (!level) await apply(gm, "Ogre", "exhaustion", { value: 1 });
      const from = server.log.length;
      change(gm);
      await gm.table.until(() =>
        server.log.slice(from).some(({ operations: [{ type }] }) => type === "Actor"),
      );
      gm.close({ crash: true });
      await gm.table.pass(500);
      server.intercept({ effect: "refuse", times: refusals, match: { type: "Actor" } });
      await gm.load();
      await gm.table.pass(60_000);
      assert.deepEqual(
        [gm.actor("Ogre").system.attributes.exhaustion, await inForce(gm, "Ogre")],
        [level, level ? ["exhaustion"] : []],
      );
    });
  }
}

test("dnd5e: an Unconscious that is added by hand gets one Prone, and no write is refused", async () => {
  const gm = await open("dnd5e");
  await played(gm, gm.actor("Ogre").toggleStatusEffect("unconscious"));
  const refused = gm.table.server.log.filter(({ status }) => status === "refused");
  assert.deepEqual([await inForce(gm, "Ogre"), refused], [["incapacitated", "prone", "unconscious"], []]);
});
