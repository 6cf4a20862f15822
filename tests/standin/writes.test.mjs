import assert from "node:assert/strict";
import { test } from "node:test";
import { fixedID, MemoryStorage, NotModelled } from "../../bridge/practice/core/index.mjs";
import { listen, names, openTable } from "./table.mjs";

test("a write shows only after the round trip, and then in every client", async () => {
  const { gm, player, scheduler, server } = await openTable();
  const calls = listen(player, "preUpdateActor", "updateActor");
  gm.hero.update({ "system.health.value": 3, name: "Hero" }, { mine: true });
  await scheduler.advance(49);
  assert.equal(gm.hero.system.health.value, 10);
  await scheduler.advance(1);
  assert.deepEqual(player.hero.system.health, { value: 3, min: 0, max: 10 });
  const [[hook, , change, options, userId]] = calls;
  assert.deepEqual([hook, options.mine, userId], ["updateActor", true, fixedID("gm")]);
  assert.deepEqual(Object.keys(change), ["system", "_id", "_stats"]);
  assert.equal(server.log[0].doneAt - server.log[0].issuedAt, 50);
});

test("an update that changes nothing, or that a pre-hook cancels, is not sent", async () => {
  const { gm, done, server } = await openTable();
  assert.equal(await done(gm.hero.update({ name: "Hero" })), undefined);
  gm.Hooks.on("preUpdateActor", () => false);
  assert.equal(await done(gm.hero.update({ name: "Other" })), undefined);
  assert.deepEqual(server.log, []);
});

test("the diff ignores writes under way, so a quick change and change back loses the second", async () => {
  const { gm, done } = await openTable();
  await done(Promise.all([gm.hero.update({ name: "Other" }), gm.hero.update({ name: "Hero" })]));
  assert.equal(gm.hero.name, "Other");
});

test("objects merge, arrays are replaced and dotted keys expand at any depth", async () => {
  const { gm, done } = await openTable();
  await done(gm.hero.setFlag("sample", "x", { kept: 1, list: [1, 2] }));
  await done(gm.hero.setFlag("sample", "x", { list: [3], "Actor.abc": true }));
  assert.deepEqual(gm.hero.getFlag("sample", "x"), { kept: 1, list: [3], Actor: { abc: true } });
});

for (const generation of [13, 14]) {
  test(`v${generation} deletes keys in its own way`, async () => {
    const { gm, done } = await openTable({ generation });
    await done(gm.hero.update({ "flags.sample": { a: 1, b: 2, c: 3 } }));
    await done(gm.hero.unsetFlag("sample", "a"));
    assert.equal(gm.warnings.length, 0);
    await done(gm.hero.update({ "flags.sample.-=b": null }));
    assert.deepEqual(gm.hero.flags.sample, { c: 3 });
    assert.equal(gm.warnings.length, generation - 13);
  });
}

test("a given id needs keepId, and cannot be used twice", async () => {
  const { gm, done } = await openTable();
  const create = (options) => done(gm.globals.ChatMessage.create({ _id: fixedID("card") }, options));
  assert.notEqual((await create()).id, fixedID("card"));
  assert.equal((await create({ keepId: true })).id, fixedID("card"));
  await assert.rejects(create({ keepId: true }), /already exists/);
});

test("v14's batch is all or nothing, and v13 has none", async () => {
  const { player, done } = await openTable();
  const rename = ({ id }) => ({ action: "update", documentName: "Actor", updates: [{ _id: id, name: "X" }] });
  const batch = player.globals.foundry.documents.modifyBatch([player.hero, player.goblin].map(rename));
  await assert.rejects(done(batch), /lacks permission/);
  assert.equal(player.hero.name, "Hero");
  assert.equal((await openTable({ generation: 13 })).gm.globals.foundry.documents.modifyBatch, undefined);
});

test("players write only what they own", async () => {
  const { player, gm, done } = await openTable();
  await done(player.hero.toggleStatusEffect("prone"));
  assert.ok(gm.hero.statuses.has("prone"));
  player.game.settings.register("sample", "on", { scope: "world" });
  for (const write of [
    () => player.first.toggleStatusEffect("prone"),
    () => player.first.token.update({ x: 100 }),
    () => player.game.settings.set("sample", "on", true),
    () => player.globals.ChatMessage.create({ author: gm.userId }),
  ]) {
    await assert.rejects(done(write()), /lacks permission/);
  }
});

test("chosen writes are held, dropped or refused", async () => {
  const { gm, server, scheduler, done } = await openTable();
  for (const effect of ["hold", "drop", "refuse"]) server.intercept({ effect, match: { contains: effect } });
  gm.hero.update({ name: "hold" });
  gm.goblin.update({ name: "drop" });
  await assert.rejects(done(gm.scene.update({ name: "refuse" })), /refused/);
  assert.deepEqual(
    server.log.map(({ status }) => status),
    ["held", "dropped", "refused"],
  );
  server.release();
  await scheduler.advance(50);
  assert.deepEqual([gm.hero.name, gm.goblin.name], ["hold", "Goblin"]);
});

test("a closed tab's write is still made, and a backup undoes it", async () => {
  const { gm, server, scheduler, join } = await openTable();
  const backup = server.export();
  gm.hero.update({ name: "Late" });
  await scheduler.advance(1);
  gm.close();
  assert.equal((await join("gm")).hero.name, "Late");
  assert.equal(gm.hero.name, "Hero");
  server.restore(backup);
  assert.equal((await join("gm")).hero.name, "Hero");
});

test("world settings reach everyone, and client settings stay in their browser", async () => {
  const { player, join, done } = await openTable();
  const storage = new MemoryStorage();
  const [gm, otherTab] = [await join("gm", { storage }), await join("gm", { storage })];
  const heard = [];
  for (const { game } of [gm, otherTab, player]) {
    game.settings.register("sample", "on", { scope: "world", onChange: (value) => heard.push(value) });
    game.settings.register("sample", "secret", { default: "" });
  }
  await done(gm.game.settings.set("sample", "on", true));
  await done(gm.game.settings.set("sample", "secret", "s"));
  assert.deepEqual(heard, [true, true, true]);
  assert.deepEqual(
    [otherTab, player].map(({ game }) => game.settings.get("sample", "secret")),
    ["s", ""],
  );
});

test("socket messages carry the server's sender id and are not echoed", async () => {
  const { gm, player, scheduler } = await openTable();
  const heard = [];
  for (const { game } of [gm, player]) game.socket.on("module.sample", (...args) => heard.push(args));
  player.game.socket.emit("module.sample", { from: "gm" });
  await scheduler.advance(50);
  assert.deepEqual(heard, [[{ from: "gm" }, player.userId]]);
});

test("the active GM goes by role, then id, and passes on when they leave", async () => {
  const { gm, player, join, scheduler } = await openTable();
  const calls = listen(player, "userConnected");
  await join("assistant");
  assert.equal(player.game.users.activeGM.name, "Gamemaster");
  gm.close();
  await scheduler.advance(50);
  assert.equal(player.game.users.activeGM.name, "Assistant");
  assert.deepEqual(names(calls), ["userConnected", "userConnected"]);
});

test("a whisper reaches a player's browser but is not visible there", async () => {
  const { gm, player, done } = await openTable();
  const { id } = await done(gm.globals.ChatMessage.create({ content: "psst", whisper: [gm.userId] }));
  const message = player.game.messages.get(id);
  assert.deepEqual([message.content, message.visible], ["psst", false]);
});

test("dice keep, add and multiply, and a roll's message follows its mode", async () => {
  const { gm, player, done } = await openTable();
  gm.loadedDice.push(4, 17, 3);
  const roll = await new gm.globals.Roll("2d20kh + -@a + 2 * (d6 - 1)", { a: 5 }).evaluate();
  assert.equal(roll.total, 16);
  const { id } = await done(roll.toMessage({}, { messageMode: "gm" }));
  const message = player.game.messages.get(id);
  assert.deepEqual([message.rolls[0].total, message.visible, message.isContentVisible], [16, true, false]);
});

test("what is not modelled throws", async () => {
  const { gm } = await openTable();
  assert.equal(gm.game.i18n.format("SAMPLE.Hi", { name: "you" }), "Hi, you");
  for (const use of [
    () => gm.game.packs,
    () => gm.hero.sheet,
    () => gm.game.actors.tree,
    () => gm.Hooks.on("updateActr", () => {}),
    () => gm.hero.updateSource({ nmae: "x" }),
  ]) {
    assert.throws(use, NotModelled);
  }
});
