/** Work that is shared with pf2e or with PF2e Workbench happens once, and can be taken back. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { apply, click, played } from "./scene.mjs";
import { hp, inForce, open, undo } from "./systems.mjs";

const stored = (gm, name) => Array.from(gm.actor(name).itemTypes.condition, (item) => item.name).sort();
const setHp = (gm, name, value) => played(gm, gm.actor(name).update({ "system.attributes.hp.value": value }));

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
