import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { openTable } from "./table.mjs";

const exhaust = (actor, level) => actor.update({ "system.attributes.exhaustion": level });
const levels = ({ system, _source }) => [system.attributes.exhaustion, _source.system.attributes.exhaustion];

for (const [version, generation, dnd5e] of [
  ["5.3.3", 13, "newest"],
  ["5.3.3", 14, "5.3.3"],
  ["6.0.6", 14, "newest"],
]) {
  describe(`dnd5e ${version} on v${generation}`, () => {
    const open = (settings) => openTable({ system: "dnd5e", generation, settings, switches: { dnd5e } });
    const isSix = version === "6.0.6";

    test("only 6.0 makes a status a condition, and counts exhaustion in the sheet's save", async () => {
      const { gm, done } = await open();
      await done(exhaust(gm.hero, 2));
      const [{ type, name }] = gm.hero.effects;
      assert.deepEqual(
        [gm.game.system.version, type, name, gm.hero.system.abilities.con.save.value],
        isSix ? [version, "condition", "Exhaustion (2)", -4] : [version, "base", "Exhaustion 2", 0],
      );
    });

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
      await done(gm.hero.effects.get("dnd5eexhaustion0").delete());
      assert.deepEqual(levels(gm.hero), [0, isSix ? 0 : 6]);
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
      assert.deepEqual([gm.hero.statuses.size, gm.hero.effects.map(({ active }) => active)], [0, [!isSix]]);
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

describe("dnd5e 6.0", () => {
  const open = (settings) => openTable({ system: "dnd5e", settings });

  test("toggling exhaustion steps its level, and the stored attribute stays at 1", async () => {
    const { gm, done } = await open();
    const seen = [];
    for (const step of [1, 2, -1, -2]) {
      await done(gm.hero.toggleStatusEffect("exhaustion", { levels: step }));
      seen.push(levels(gm.hero).join());
    }
    assert.deepEqual(seen, ["1,1", "3,1", "2,1", "0,0"]);
  });

  test("a level that is written before the effect has followed counts the one before it again", async () => {
    const { gm, done } = await open();
    await done(exhaust(gm.hero, 1));
    await done(exhaust(gm.hero, 2).then(() => exhaust(gm.hero, 3)));
    assert.deepEqual(levels(gm.hero), [4, 3]);
  });

  test("exhaustion does nothing with its automation off", async () => {
    const { gm, done } = await open({ "dnd5e.disableExhaustion": true });
    await done(exhaust(gm.hero, 6));
    const { attributes, abilities } = gm.hero.system;
    assert.deepEqual(
      [attributes.movement.speeds.walk, abilities.con.save.value, [...gm.hero.statuses]],
      [30, 0, ["exhaustion"]],
    );
  });

  test("a change to an old path reaches the new one", async () => {
    const { gm, done } = await open();
    const changes = ["attributes.movement.walk", "abilities.dex.bonuses.save"].map((path) => ({
      key: `system.${path}`,
      value: "5",
    }));
    await done(gm.hero.createEmbeddedDocuments("ActiveEffect", [{ name: "Quick", system: { changes } }]));
    const { attributes, abilities } = gm.hero.system;
    assert.deepEqual([attributes.movement.speeds.walk, abilities.dex.save.value], [35, 5]);
  });

  test("the incapacitated are asked to end concentration, and only then fall", async () => {
    const { gm, server, done } = await open();
    for (const id of ["concentrating", "unconscious"]) await done(gm.hero.toggleStatusEffect(id));
    assert.deepEqual(
      server.log.slice(2).map(({ operations }) => operations[0].type),
      ["ChatMessage", "ActiveEffect"],
    );
    assert.ok(gm.hero.statuses.has("concentrating") && gm.hero.statuses.has("prone"));
  });

  test("if asked to, it downs those who reach 0 hit points in a fight, until they are healed", async () => {
    const { gm, done, startFight } = await open({ "dnd5e.autoApplyDowned": "all" });
    await startFight();
    const after = async (value) => {
      for (const actor of [gm.hero, gm.first])
        await done(actor.update({ "system.attributes.hp.value": value }));
      return [gm.hero.statuses.has("unconscious"), gm.first.statuses.has("dead")];
    };
    assert.deepEqual(
      [await after(0), await after(1)],
      [
        [true, true],
        [false, false],
      ],
    );
  });
});
