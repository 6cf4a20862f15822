/**
 * Damage that people apply with the system's own buttons, which tell more than the hit points show.
 * @import {Report} from "../../types"
 */
import { actorOf, flagsOf, game, ID, loose, onHook } from "../../compat.mjs";
import { tagsOf } from "../../creatures.mjs";
import { isAutomating } from "../../settings.mjs";
import { isCount } from "../icons.mjs";
import { HP, playsOwnRules } from "./sheet.mjs";
import { givesDying, raisesDying } from "./workbench.mjs";

/**
 * Only the system's `applyDamage` gives this option, whatever its value.
 * @param {any} options
 */
const isHit = (options) => "finePowder" in options && options.damageTaken > 0;

export const DIES_LIKE_A_CHARACTER = "dies-like-a-character";

/**
 * At 0 hit points, where a hit brings it nearer to death.
 * @param {any} actor
 */
const isDown = (actor) =>
  actor.hitPoints?.value === 0 &&
  !actor.statuses.has("dead") &&
  !actor.items.some((/** @type {any} */ item) => flagsOf(item).condition === "dead") &&
  (actor.hasPlayerOwner || actor.hasCondition("dying") || tagsOf(actor).includes(DIES_LIKE_A_CHARACTER));

/** @param {any} actor */
const workbenchRaises = (actor) => Boolean(raisesDying()) && actor.hasCondition("dying");

/**
 * Whether the system is about to mark this NPC as dead, or Workbench to raise its Dying.
 * @param {any} actor
 * @param {any} options
 */
export function followsHit(actor, options) {
  if (!playsOwnRules() || !isHit(options)) return false;
  const marksDead = loose(game().settings).get("pf2e", "automation.actorsDeadAtZero") !== "neither";
  const dies = marksDead && actor.type === "npc" && actor.isDead && actor.combatant?.isDefeated === false;
  return dies || (actor.hitPoints.value > 0 && workbenchRaises(actor));
}

/**
 * A hit at 0 hit points changes nothing, so no other browser would hear of it. This flag makes it a change.
 * @param {any} actor
 * @param {object} change
 * @param {any} options
 */
function noteHitWhileDown(actor, change, options) {
  if (!isAutomating() || !playsOwnRules() || !isHit(options) || !isDown(actor) || flagsOf(actor).manual)
    return;
  const amount = options.damageTaken - actor.hitPoints.temp;
  if (amount > 0 && !workbenchRaises(actor))
    foundry.utils.setProperty(change, `flags.${ID}.hit`, { id: foundry.utils.randomID(), amount });
}

/**
 * Only the message that follows a hit says that it was critical. Anyone can post one.
 * @param {any} message
 */
function criticallyHit({ flags, author }) {
  const { appliedDamage: damage, context } = flags.pf2e ?? {};
  if (!damage || damage.isHealing || !context?.options?.includes("check:outcome:critical-success"))
    return null;
  const actor = actorOf(damage.uuid);
  if (!actor || !author || !isDown(actor) || !actor.testUserPermission(author, "OWNER")) return null;
  const fell = damage.updates.some((/** @type {{path: string}} */ { path }) => path === HP);
  return (fell ? givesDying() : raisesDying()) ? null : actor;
}

/** @param {Report} report */
export function watchDamage(report) {
  onHook("preUpdateActor", noteHitWhileDown);
  onHook("updateActor", (actor, change) => {
    const { amount } = flagsOf(actor).hit ?? {};
    if (change.flags?.[ID]?.hit && playsOwnRules() && isCount(amount))
      report(actor, "take-damage", { amount });
  });
  onHook("createChatMessage", (message) => {
    const actor = playsOwnRules() && criticallyHit(message);
    if (actor) report(actor, "critical-hit", {});
  });
}
