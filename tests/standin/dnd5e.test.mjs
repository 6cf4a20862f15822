import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { openTable } from "./table.mjs";

for (const generation of [13, 14]) {
  describe(`dnd5e on v${generation}`, () => {
    const open = (settings) => openTable({ system: "dnd5e", generation, settings });
    const exhaust = (actor, level) => actor.update({ "system.attributes.exhaustion": level });

    test("unconscious brings prone once, as an effect that outlasts it", async () => {
      const { gm, done } = await open();
      await done(gm.first.toggleStatusEffect("unconscious"));
      assert.deepEqual([...gm.first.statuses], ["unconscious", "incapacitated", "prone"]);
      await done(gm.first.toggleStatusEffect("unconscious"));
      assert.deepEqual([...gm.first.effects.keys()], ["dnd5eprone000000"]);
    });

    test("exhaustion's attribute keeps its effect, and the effect is the truth", async () => {
      const { gm, done } = await open();
      await done(exhaust(gm.hero, 6));
      assert.ok(gm.hero.statuses.has("dead"));
      await done(gm.hero.toggleStatusEffect("exhaustion"));
      await done(exhaust(gm.hero, 6));
      assert.deepEqual(
        [gm.hero.system.attributes.exhaustion, gm.hero._source.system.attributes.exhaustion],
        [0, 6],
      );
    });

    for (const [rules, speed, total] of [
      ["modern", 15, 9],
      ["legacy", 15, 4],
    ]) {
      test(`${rules} exhaustion 3 slows and hampers saves`, async () => {
        const { gm, done } = await open({ "dnd5e.rulesVersion": rules });
        await done(exhaust(gm.hero, 3));
        gm.loadedDice.push(15, 4);
        const [roll] = await done(
          gm.hero.rollSavingThrow({ ability: "con", target: 9 }, { configure: false }),
        );
        assert.deepEqual(
          [gm.hero.system.attributes.movement.walk, roll.total, roll.isSuccess],
          [speed, total, total >= 9],
        );
      });
    }

    test("an immunity removes the status and leaves the effect", async () => {
      const { gm, done } = await open();
      await done(gm.hero.update({ "system.traits.ci.value": ["poisoned"] }));
      await done(gm.hero.toggleStatusEffect("poisoned"));
      assert.deepEqual([gm.hero.statuses.size, gm.hero.effects.size], [0, 1]);
    });

    test("half hit points bring bloodied, which players do not see on a foe", async () => {
      const { gm, player, done } = await open();
      await done(gm.first.update({ "system.attributes.hp.value": 5 }));
      assert.deepEqual(
        [gm, player].map(({ first }) => first._icons.length),
        [1, 0],
      );
    });

    test("covers exclude each other, and ending concentration ends what depends on it", async () => {
      const { gm, done } = await open();
      for (const id of ["coverHalf", "coverTotal"]) await done(gm.hero.toggleStatusEffect(id));
      assert.deepEqual([...gm.hero.statuses], ["coverTotal"]);
      const focus = await done(gm.hero.toggleStatusEffect("concentrating"));
      await done(
        gm.first.createEmbeddedDocuments("ActiveEffect", [
          { name: "Held", "flags.dnd5e.dependentOn": focus.uuid },
        ]),
      );
      await done(focus.delete());
      assert.equal(gm.first.effects.size, 0);
    });
  });
}
