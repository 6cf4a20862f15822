import assert from "node:assert/strict";
import { test } from "node:test";
import { NotModelled } from "../../bridge/practice/core/index.mjs";
import { listen, names, openTable } from "./table.mjs";

const statuses = (...actors) => actors.map((actor) => [...actor.statuses].join());

test("unlinked tokens share an actor id and nothing that is written through them", async () => {
  const { gm, player, done } = await openTable();
  await done(gm.first.toggleStatusEffect("prone"));
  assert.deepEqual(statuses(player.first, player.second, player.goblin), ["prone", "", ""]);
  assert.equal(gm.first.id, gm.second.id);
  assert.equal(gm.globals.fromUuidSync(gm.second.uuid), gm.second);
});

test("a base actor's effect shows on its tokens with one hook, until a token buries it", async () => {
  const { gm, done } = await openTable();
  const calls = listen(gm, "createActiveEffect");
  const { id } = await done(gm.goblin.toggleStatusEffect("prone"));
  assert.equal(calls.length, 1);
  await done(gm.first.toggleStatusEffect("prone"));
  assert.deepEqual(statuses(gm.first, gm.second), ["", "prone"]);
  assert.deepEqual(gm.first.token.delta.effects, [{ _id: id, _tombstone: true }]);
});

test("an inherited effect that a token has changed outlives the original", async () => {
  const { gm, done } = await openTable();
  const effect = await done(gm.goblin.toggleStatusEffect("prone"));
  await done(gm.first.effects.get(effect.id).update({ name: "Mine" }));
  await done(effect.delete());
  assert.deepEqual(statuses(gm.first, gm.second), ["prone", ""]);
});

test("unsetting a token's flag brings the base actor's back", async () => {
  const { gm, done } = await openTable();
  await done(gm.goblin.setFlag("sample", "record", "base"));
  await done(gm.first.setFlag("sample", "record", "own"));
  assert.equal(gm.first.getFlag("sample", "record"), "own");
  await done(gm.first.unsetFlag("sample", "record"));
  assert.equal(gm.first.getFlag("sample", "record"), "base");
});

test("a copied token takes its effects and their ids along, with no effect hook", async () => {
  const { gm, done } = await openTable();
  const effect = await done(gm.first.toggleStatusEffect("prone"));
  const calls = listen(gm, "createToken", "createActiveEffect");
  const [copy] = await done(gm.scene.createEmbeddedDocuments("Token", [gm.first.token.toObject()]));
  assert.ok(copy.actor.effects.has(effect.id));
  assert.notEqual(copy.actor.uuid, gm.first.uuid);
  assert.deepEqual(names(calls), ["createToken"]);
});

test("a write through a deleted token is refused", async () => {
  const { gm, done } = await openTable();
  const deleting = gm.first.token.delete();
  await assert.rejects(done(deleting.then(() => gm.first.toggleStatusEffect("prone"))), /does not exist/);
});

test("toggling says what it did", async () => {
  const { gm, done } = await openTable();
  const toggle = (active) => done(gm.hero.toggleStatusEffect("sleep", { active }));
  assert.equal((await toggle(true)).name, "Sleep");
  assert.deepEqual([await toggle(true), await toggle(false), await toggle(false)], [true, false, undefined]);
});

for (const [generation, works] of [
  [13, "changes"],
  [14, "system.changes"],
]) {
  test(`v${generation} applies ${works} in order of priority and leaves the source alone`, async () => {
    const { gm, done } = await openTable({ generation });
    const [add, multiply] =
      generation === 13 ? [{ mode: 2 }, { mode: 1 }] : [{ type: "add" }, { type: "multiply" }];
    const changes = [add, multiply].map((how) => ({ key: "system.health.max", value: 3, ...how }));
    const [effect] = await done(
      gm.first.createEmbeddedDocuments("ActiveEffect", [{ name: "Big", [works]: changes }]),
    );
    assert.deepEqual([gm.first.system.health.max, gm.first._source.system.health.max], [33, 10]);
    await done(effect.update({ disabled: true }));
    assert.equal(gm.first.system.health.max, 10);
  });

  test(`v${generation} decides by its own rule whether a bare status has an icon`, async () => {
    const { gm } = await openTable({ generation });
    const shows = (more) => new gm.globals.ActiveEffect({ name: "X", statuses: ["x"], ...more })._showsIcon;
    assert.deepEqual([shows(), shows({ showIcon: 2 })], [generation === 13, true]);
  });
}

test("v14 wants a UUID as origin and its changes under system", async () => {
  const { ActiveEffect } = (await openTable()).gm.globals;
  assert.throws(() => new ActiveEffect({ name: "X", origin: "mine" }), /UUID/);
  assert.throws(() => new ActiveEffect({ name: "X", changes: [] }), NotModelled);
});

test("the status list takes each of its three shapes", async () => {
  const shaped = async (statusEffects) =>
    (await openTable({ switches: { statusEffects } })).gm.CONFIG.statusEffects;
  const [array, proxy, object] = await Promise.all(["array", "proxy", "object"].map(shaped));
  proxy.push({ id: "new" });
  assert.deepEqual([array.prone, proxy.new.id, object.prone.id], [undefined, "new", "prone"]);
  assert.deepEqual([array, proxy, object].map(Array.isArray), [true, true, false]);
});

test("a move tells every client where the token came from, and who moved it", async () => {
  const { gm, player, done } = await openTable();
  const calls = listen(gm, "moveToken");
  await done(player.scene.tokens.getName("a").update({ x: 300 }));
  const [[, , { origin, destination, passed }, , user]] = calls;
  assert.deepEqual([origin.x, destination.x, passed.distance, user.name], [0, 300, 15, "Player"]);
});
