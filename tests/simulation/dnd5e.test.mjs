/** Work that is shared with dnd5e happens once, and can be taken back. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { apply, click, played } from "./scene.mjs";
import { inForce, open, undo } from "./systems.mjs";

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
