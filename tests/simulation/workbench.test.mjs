/** Whatever PF2e Workbench is set to do, each thing happens once, and the GM is told who does it. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { hit, stored, valueIn } from "./pf2e.mjs";
import { apply, click, played } from "./scene.mjs";
import { inForce, open } from "./systems.mjs";
import { installWorkbench } from "./workbench.mjs";

async function openWith(settings) {
  const gm = await open("pf2e");
  const set = installWorkbench(gm);
  for (const [key, value] of Object.entries(settings)) await played(gm, set(key, value));
  return gm;
}

const told = (gm) => gm.notices.filter((text) => text.includes("Workbench")).length;
const later = (gm) => played(gm, gm.table.pass(5_000));

for (const on of [false, true]) {
  test(`Frightened and Stunned drop once with Workbench's settings ${on ? "on" : "off"}`, async () => {
    const gm = await openWith({ decreaseFrightenedConditionEachTurn: on, autoReduceStunned: on });
    await apply(gm, "Mira", "frightened", { value: 3 });
    await apply(gm, "Ogre", "stunned", { value: 4 });
    await apply(gm, "Ogre", "frightened", { value: 2, secret: true });
    await click(gm, "nextTurn", "previousTurn", "nextTurn", "nextTurn");
    assert.deepEqual([stored(gm, "Mira"), stored(gm, "Ogre")], [["Frightened 2"], ["Stunned 1"]]);
    assert.deepEqual([gm.actor("Ogre").saves.will.mod, told(gm)], [2, on ? 2 : 0]);
  });
}

const CHOICES = {
  autoGainDyingAtZeroHP: ["no", "addOneForCharacters", "addWoundedLevel", "addWoundedLevelForCharacters"],
  autoGainDyingIfTakingDamageWhenAlreadyDying: ["no", "addForCharacters"],
  autoRemoveDyingAtGreaterThanZeroHP: ["no", "remove"],
  giveWoundedWhenDyingRemoved: [false, true],
  giveUnconsciousIfDyingRemovedAt0HP: [false, true],
};
const everyWay = Object.entries(CHOICES).reduce(
  (ways, [key, values]) => ways.flatMap((way) => values.map((value) => ({ ...way, [key]: value }))),
  [{}],
);

for (const settings of everyWay) {
  test(`the dying chain is the same with Workbench set to ${Object.values(settings)}`, async () => {
    const gm = await openWith(settings);
    const seen = [];
    for (const step of [
      () => hit(gm, "Mira", 28),
      () => hit(gm, "Mira", 3),
      () => hit(gm, "Mira", -5),
      () => hit(gm, "Mira", 5),
      () => played(gm, gm.api.remove(gm.actor("Mira"), "dying")),
    ]) {
      await step();
      await later(gm);
      seen.push(stored(gm, "Mira").join(", "));
    }
    assert.deepEqual(seen, [
      "Blinded, Dying 1, Prone, Unconscious",
      "Blinded, Dying 2, Prone, Unconscious",
      "Prone, Wounded 1",
      "Blinded, Dying 2, Prone, Unconscious, Wounded 1",
      "Blinded, Prone, Unconscious, Wounded 2",
    ]);
  });
}

for (const [choice, fate] of [
  ["addOneForCharacters", "dead"],
  ["addOne", "dying"],
]) {
  test(`with Workbench set to ${choice}, an NPC that a rule fells is ${fate}`, async () => {
    const gm = await openWith({ autoGainDyingAtZeroHP: choice });
    await hit(gm, "Ogre", 45);
    await apply(gm, "Ogre", "stung");
    await click(gm, "nextTurn", "nextTurn");
    const found = (await inForce(gm, "Ogre")).filter((id) => ["dead", "dying"].includes(id));
    assert.deepEqual(found, [fate]);
  });
}

test("a rule's damage raises Dying, though Workbench raises it for the system's damage", async () => {
  const gm = await openWith({
    autoGainDyingAtZeroHP: "addOne",
    autoGainDyingIfTakingDamageWhenAlreadyDying: "add",
  });
  await hit(gm, "Mira", 28);
  await apply(gm, "Mira", "stung");
  await click(gm, "nextTurn");
  assert.equal(valueIn(gm, "Mira", "dying"), 2);
});

for (const [allow, asked] of [
  ["none", 1],
  ["all", 0],
]) {
  test(`with Workbench allowed to take recovery checks for ${allow}, we ask ${asked}`, async () => {
    const gm = await openWith({ handleDyingRecoveryRoll: true, handleDyingRecoveryRollAllow: allow });
    await hit(gm, "Tobin", 34);
    await click(gm, "nextTurn", "nextTurn");
    const { questions } = await played(gm, gm.api.read(gm.actor("Tobin")));
    assert.deepEqual([questions.length, told(gm)], [asked, 1 - asked]);
  });
}
