import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { listen, openTable } from "./table.mjs";

for (const generation of [13, 14]) {
  describe(`pf2e on v${generation}`, () => {
    const open = () => openTable({ system: "pf2e", generation });
    const inForce = (actor) => actor._icons.map(({ name }) => name).sort();
    const source = ({ game }, slug, changes) =>
      game.pf2e.ConditionManager.getCondition(slug, changes).toObject();

    test("there are 43 conditions, and no ActiveEffect but dead is made", async () => {
      const { gm, done } = await open();
      assert.equal(gm.game.pf2e.ConditionManager.conditionsSlugs.length, 43);
      const logged = [];
      gm.onError = ({ message }) => logged.push(message);
      await done(
        gm.hero.createEmbeddedDocuments(
          "ActiveEffect",
          ["prone", "dead"].map((name) => ({ name, statuses: [name] })),
        ),
      );
      assert.deepEqual(
        gm.hero.effects.map(({ name }) => name),
        ["dead"],
      );
      assert.deepEqual(logged, ['pf2e dropped the ActiveEffect "prone".']);
    });

    test("increasing adds, and only the worst penalty of each type counts", async () => {
      const { gm, done } = await open();
      for (const slug of ["frightened", "frightened", "clumsy", "prone"])
        await done(gm.first.increaseCondition(slug));
      assert.deepEqual(inForce(gm.first), ["Clumsy 1", "Frightened 2", "Off-Guard", "Prone"]);
      assert.deepEqual([gm.first.attributes.ac.value, gm.first._source.system.attributes.ac.value], [12, 16]);
      gm.loadedDice.push(20);
      const roll = await done(gm.first.saves.will.roll({ dc: 22, skipDialog: true }));
      assert.deepEqual([roll.total, roll.degreeOfSuccess], [21, 2]);
    });

    test("a lower or overridden condition waits", async () => {
      const { gm, done } = await open();
      await done(
        gm.hero.createEmbeddedDocuments(
          "Item",
          [1, 2].map((value) => source(gm, "slowed", { "system.value.value": value })),
        ),
      );
      assert.deepEqual(inForce(gm.hero), ["Slowed 2"]);
      await done(gm.hero.toggleCondition("stunned"));
      assert.deepEqual(inForce(gm.hero), ["Stunned 1"]);
      for (const slug of ["stunned", "slowed"]) await done(gm.hero.toggleCondition(slug));
      assert.deepEqual(inForce(gm.hero), ["Slowed 1"]);
    });

    test("dying's grants come in one write, are locked, and all but prone leave with it", async () => {
      const { gm, server, done } = await open();
      await done(gm.hero.increaseCondition("dying"));
      assert.deepEqual([server.log.length, gm.hero.items.size], [1, 4]);
      await done(gm.hero.getCondition("prone").delete());
      assert.deepEqual(inForce(gm.hero), ["Blinded", "Dying 1", "Off-Guard", "Prone", "Unconscious"]);
      await done(gm.hero.decreaseCondition("dying"));
      assert.deepEqual(inForce(gm.hero), ["Off-Guard", "Prone"]);
      assert.equal(gm.hero.getCondition("prone").isLocked, false);
    });

    test("an effect's grant is there only in memory, and the immune gain nothing", async () => {
      const { gm, done } = await open();
      const uuid = gm.game.pf2e.ConditionManager.getCondition("sickened").sourceId;
      const alterations = [{ mode: "override", property: "badge-value", value: 2 }];
      const rules = [{ key: "GrantItem", inMemoryOnly: true, uuid, alterations }];
      await done(gm.hero.update({ "system.attributes.immunities": [{ type: "prone" }] }));
      await done(
        gm.hero.createEmbeddedDocuments("Item", [
          { name: "Stench", type: "effect", system: { rules } },
          source(gm, "prone"),
        ]),
      );
      await done(gm.hero.decreaseCondition("sickened"));
      assert.deepEqual([inForce(gm.hero), gm.hero.conditions.stored], [["Sickened 2", "Stench"], []]);
    });

    test("drained takes hit points as it rises, and gives none back", async () => {
      const { gm, done } = await open();
      for (const how of ["increase", "increase", "decrease"])
        await done(gm.first[`${how}Condition`]("drained"));
      assert.deepEqual([gm.first.hitPoints.value, gm.first.hitPoints.max], [8, 9]);
    });

    test("a turn's end rolls persistent damage once, deals none and leaves frightened alone", async () => {
      const { gm, startFight, done } = await open();
      const burn = (formula) =>
        source(gm, "persistent-damage", { "system.persistent": { formula, damageType: "fire", dc: 15 } });
      await done(gm.hero.createEmbeddedDocuments("Item", [burn("3"), burn("1d6"), source(gm, "frightened")]));
      const combat = await startFight();
      const calls = listen(gm, "pf2e.endTurn");
      for (const go of ["nextTurn", "previousTurn", "nextTurn"]) await done(combat[go]());
      assert.deepEqual(
        gm.game.messages.map(({ rolls }) => rolls[0].formula),
        ["(1d6)[persistent,fire]"],
      );
      assert.deepEqual(
        [calls.length, gm.hero.hitPoints.value, gm.hero.hasCondition("frightened")],
        [1, 10, true],
      );
    });
  });
}
