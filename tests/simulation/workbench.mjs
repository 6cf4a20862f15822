/**
 * What PF2e Workbench does to conditions in the GM's browser, after xdy/xdy-pf2e-workbench 7.5.4 at f6ca734.
 * Paths are under its src/module. Feats, minions and its search of the chat for critical hits are left out.
 */
const ID = "xdy-pf2e-workbench";

/** settings/automation-world.ts and settings/automation-client.ts. */
const DEFAULTS = {
  decreaseFrightenedConditionEachTurn: false,
  autoReduceStunned: false,
  autoGainDyingAtZeroHP: "no",
  autoGainDyingIfTakingDamageWhenAlreadyDying: "no",
  autoRemoveDyingAtGreaterThanZeroHP: "no",
  giveWoundedWhenDyingRemoved: false,
  giveUnconsciousIfDyingRemovedAt0HP: false,
  handleDyingRecoveryRoll: false,
  handleDyingRecoveryRollAllow: "none",
};

export function installWorkbench({ game, client }) {
  game.modules.set(ID, { id: ID, active: true });
  for (const [key, fallback] of Object.entries(DEFAULTS))
    game.settings.register(ID, key, { scope: "world", default: fallback });
  const setting = (key) => game.settings.get(ID, key);
  const reaches = (key, actor) =>
    setting(key) !== "no" && (actor.type === "character" || !setting(key).endsWith("ForCharacters"));
  const inForce = (actor, slug) => actor.getCondition(slug)?.value ?? 0;
  // On healing, its own raising and ending of Dying race, and it only logs the write that loses.
  const lost = (error) => /does not exist/.test(error.message) || client.onError(error);
  const on = (name, work) => client.Hooks.on(name, (...args) => void work(...args).catch(lost));
  /** It raises Dying on damage only for those whom it made dying, and four seconds later at the soonest. */
  const felledAt = new Map();

  // feature/conditionHandler/index.ts
  on("pf2e.endTurn", async (combatant) => {
    if (setting("decreaseFrightenedConditionEachTurn"))
      await combatant?.actor.decreaseCondition("frightened");
  });

  // feature/reminders/index.ts
  on("pf2e.startTurn", async ({ actor }) => {
    const lost = setting("autoReduceStunned") ? Math.min(inForce(actor, "stunned"), 3) : 0;
    for (let action = 0; action < lost; action++) await actor.decreaseCondition("stunned");
  });

  // The rest is feature/damageHandler/dyingHandling.ts.
  on("preUpdateActor", async (actor, change) => {
    const [before, after] = [actor.hitPoints.value, change.system?.attributes?.hp?.value];
    if (before > 0 && after === 0 && reaches("autoGainDyingAtZeroHP", actor)) {
      const adds = setting("autoGainDyingAtZeroHP").startsWith("addWoundedLevel");
      await actor.increaseCondition("dying", { value: 1 + (adds ? inForce(actor, "wounded") : 0) });
      felledAt.set(actor, client.scheduler.now());
    }
    if (before === 0 && after > 0 && reaches("autoRemoveDyingAtGreaterThanZeroHP", actor))
      await actor.decreaseCondition("dying", { forceRemove: true });
  });

  on("createChatMessage", async ({ content, speaker }) => {
    const actor = game.actors.get(speaker.actor);
    const waited = client.scheduler.now() - felledAt.get(actor) > 4_000;
    const raises = waited && reaches("autoGainDyingIfTakingDamageWhenAlreadyDying", actor);
    if (raises && content.includes("damage-taken") && inForce(actor, "dying"))
      await actor.increaseCondition("dying", { value: 1 });
  });

  on("deleteItem", async ({ slug, parent: actor }) => {
    if (slug !== "dying") return;
    if (setting("giveWoundedWhenDyingRemoved")) await actor.increaseCondition("wounded");
    if (setting("giveUnconsciousIfDyingRemovedAt0HP") && actor.hitPoints.value === 0)
      await actor.toggleCondition("unconscious", { active: true });
  });

  return (key, value) => game.settings.set(ID, key, value);
}
