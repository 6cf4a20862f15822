import assert from "node:assert/strict";
import { test } from "node:test";
import { openTable } from "./table.mjs";

test("Simple Worldbuilding shows a resource within its limits", async () => {
  const { gm, done } = await openTable();
  await done(gm.hero.update({ "system.attributes.body.luck": { dtype: "Resource", value: 9, max: 4 } }));
  assert.equal(gm.hero.system.attributes.body.luck.value, 4);
});
