/** Acting on a pf2e creature as people do, and reading it. */
import { played } from "./scene.mjs";

export const stored = (tab, name) => Array.from(tab.actor(name).itemTypes.condition, (it) => it.name).sort();
export const valueIn = (tab, name, slug) => tab.actor(name).getCondition(slug)?.value ?? 0;
export const setHp = (tab, name, value) =>
  played(tab, tab.actor(name).update({ "system.attributes.hp.value": value }));

/** The button on a damage roll. A negative amount heals. */
export function hit(tab, name, damage, critical = false) {
  const rollOptions = new Set([`check:outcome:${critical ? "critical-success" : "success"}`]);
  return played(tab, tab.actor(name).applyDamage({ damage, token: tab.token(name), rollOptions }));
}

/** The button on the message of that creature's last hit or healing. */
export function revert(tab, name) {
  const actor = tab.actor(name);
  const applied = tab.game.messages.contents.map(({ flags }) => flags.pf2e?.appliedDamage);
  return played(tab, actor.undoDamage(applied.findLast((each) => each?.uuid === actor.uuid)));
}
