import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import vm from "node:vm";
import { loadInRealm } from "./realm.mjs";
import { openTable } from "./table.mjs";

// Realms need a flag that `node --test` does not pass, so this file runs itself again with it.
test("each client runs its own copy of a module, whose timers stop when its tab closes", async () => {
  if (!vm.SourceTextModule) {
    const { NODE_TEST_CONTEXT: _, ...env } = process.env;
    execFileSync(
      process.execPath,
      ["--experimental-vm-modules", "--no-warnings", fileURLToPath(import.meta.url)],
      { env },
    );
    return;
  }
  const { gm, player, scheduler } = await openTable();
  const entry = new URL("sample-module.mjs", import.meta.url);
  for (const client of [gm, player]) await loadInRealm(client, entry);
  await scheduler.advance(1500);
  player.close();
  await scheduler.advance(1000);
  assert.deepEqual(gm.hero.flags.sample, { Gamemaster: { ticks: 2 }, Player: { ticks: 1 } });
});
