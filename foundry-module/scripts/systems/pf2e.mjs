/**
 * The pf2e system, which refuses ActiveEffects. Its conditions are its own Items, set to absolute values;
 * anything else that needs an icon is an Effect item.
 * @import {Adapter, Effect, Icon, Job} from "../types"
 */
import { derivedId, flagsOf, game, loose, same, t } from "../compat.mjs";
import { conditionOfStatus, family } from "../settings.mjs";
import { generic, numberAt, readEffects } from "./generic.mjs";
import { batches, isCount, isId, match, stamp } from "./icons.mjs";

const SAVES = ["fortitude", "reflex", "will"];
const PERSISTENT = "persistent-damage";
const WORKBENCH = "xdy-pf2e-workbench";

/** PF2e Workbench's settings, and the rules of ours that each would double. */
const WORKBENCH_RULES = {
  decreaseFrightenedConditionEachTurn: ["frightened.fades"],
  autoReduceStunned: ["stunned.turn-start"],
  autoGainDyingAtZeroHP: ["dying.stat-changed"],
  autoGainDyingIfTakingDamageWhenAlreadyDying: ["dying.damaged"],
  giveWoundedWhenDyingRemoved: ["dying.ended"],
};

const playsOwnRules = () => family() === "pf2e";
const manager = () => loose(game()).pf2e.ConditionManager;

/** @param {Effect} effect */
const isNative = ({ status }) => playsOwnRules() && manager().conditions.has(status);

/** @param {string} key */
function workbenchDoes(key) {
  const settings = loose(game().settings);
  if (!game().modules.get(WORKBENCH)?.active || !settings.settings.has(`${WORKBENCH}.${key}`)) return false;
  const value = settings.get(WORKBENCH, key);
  return typeof value === "string" ? !value.startsWith("no") : Boolean(value);
}

/**
 * The item that a condition comes and goes with. One that outlives its cause stands alone.
 * @param {Actor.Implementation} actor
 * @param {any} condition
 */
function granterOf(actor, { flags }) {
  const { id, onDelete } = flags.pf2e?.grantedBy ?? {};
  const granter = actor.items.get(id ?? "") ?? loose(actor).conditions.get(id ?? "");
  return onDelete === "detach" && granter?.type === "condition" ? undefined : granter;
}

/**
 * @param {Actor.Implementation} actor
 * @param {any} item
 * @returns {Icon[]}
 */
function iconsOf(actor, item) {
  const { condition, value } = flagsOf(item);
  const { slug, value: counter } = item._source.system;
  const counted =
    item.type === "condition" && counter.isValued && isCount(counter.value) ? counter.value : null;
  if (isId(condition))
    return [{ effect: item.id, condition, value: isCount(value) ? (counted ?? value) : null }];
  // The system runs persistent damage from start to end, so one made in its own dialog is only read.
  const plain =
    item.type === "condition" && playsOwnRules() && slug !== PERSISTENT && !granterOf(actor, item);
  return plain && conditionOfStatus(slug) ? [{ effect: item.id, status: slug, value: counted }] : [];
}

/** @param {Effect} effect */
const damageOf = ({ fields }) => ({
  formula: String(fields.damage ?? 1),
  damageType: String(fields.type ?? "untyped"),
});

/**
 * @param {Effect} effect
 * @param {Job} job
 */
function itemData(effect, job) {
  const _id = derivedId(`${job.who} ${effect.condition} ${job.step}`);
  if (!isNative(effect)) {
    const system = { tokenIcon: { show: true }, duration: { value: -1, unit: "unlimited" } };
    return { _id, type: "effect", name: effect.name, img: effect.img, system, flags: stamp(effect, job) };
  }
  const source = manager().getCondition(effect.status).toObject();
  const { system } = source;
  if (system.value.isValued) system.value.value = effect.value ?? 1;
  if (effect.status === PERSISTENT) system.persistent = { ...damageOf(effect), dc: 15 };
  // What outlives its cause, such as Prone, comes from the daemon, which may have been told to leave it out.
  system.rules = system.rules.filter((/** @type {any} */ rule) => rule.onDeleteActions?.granter !== "detach");
  return { ...source, _id, flags: { ...source.flags, ...stamp(effect, job) } };
}

/**
 * @param {Actor.Implementation} actor
 * @param {Job} job
 */
function changedDamage(actor, job) {
  return job.effects.flatMap((effect) => {
    const item = loose(actor.items.find((each) => flagsOf(each).condition === effect.condition));
    const { formula, damageType } = item?._source.system.persistent ?? {};
    const persistent = damageOf(effect);
    return formula && !same({ formula, damageType }, persistent)
      ? [{ _id: item.id, system: { persistent } }]
      : [];
  });
}

/** @type {Adapter} */
export const pf2e = {
  ...generic,
  ruleset: "pf2e",
  listsStatuses: false,

  bindings: () => ({
    hp: "system.attributes.hp.value",
    ...(playsOwnRules() && {
      "max-hp": "system.attributes.hp.max",
      level: "system.details.level.value",
      ac: "system.attributes.ac.value",
      perception: "system.perception.totalModifier",
      speed: "system.movement.speeds.land.value",
      ...Object.fromEntries(SAVES.map((save) => [save, `system.saves.${save}.totalModifier`])),
    }),
  }),

  // Nothing of ours is ever added to this sheet, so the values that it shows cannot feed back.
  stat: (actor, path) => numberAt(actor, path),

  ceded() {
    if (!playsOwnRules()) return [];
    const workbench = Object.entries(WORKBENCH_RULES).filter(([key]) => workbenchDoes(key));
    return [
      { what: ["modifiers"], note: t("Core.Shared.Modifiers") },
      { what: ["implied"], note: t("Core.Shared.Implied") },
      { what: [`${PERSISTENT}.turn-end`], note: t("Core.Shared.PersistentDamage") },
      { what: ["drained.changed"], note: t("Core.Shared.Drained") },
      ...workbench.map(([key, what]) => ({ what, note: t(`Core.Shared.${key}`), byModule: true })),
    ];
  },

  rolls: () => (playsOwnRules() ? SAVES : []),
  immunities: (actor) =>
    (loose(actor).attributes.immunities ?? []).map((/** @type {any} */ { type }) => type),

  async roll(actor, { save, auto }, secret) {
    const options = { createMessage: !secret, ...(auto && { skipDialog: true }) };
    return (await loose(actor).saves?.[save ?? ""]?.roll(options)) ?? null;
  },

  conditions(actor) {
    const icons = actor.items.contents.flatMap((item) =>
      ["condition", "effect"].includes(item.type) ? iconsOf(actor, item) : [],
    );
    // The HUD's Dead is the one ActiveEffect that the system allows.
    const { granted } = readEffects(actor, actor.effects.contents, () => null);
    for (const condition of playsOwnRules() ? loose(actor).conditions : []) {
      const { id, slug, value } = condition;
      // The daemon works out for itself what one condition implies.
      if (icons.some(({ effect }) => effect === id) || granterOf(actor, condition)?.type === "condition")
        continue;
      if (conditionOfStatus(slug)) granted[slug] = Math.max(granted[slug] ?? 0, isCount(value) ? value : 1);
    }
    return { icons, granted };
  },

  plan(actor, job) {
    const { missing, outdated, spare } = match(this.conditions(actor).icons, job);
    const update = outdated.map(({ id, effect }) => {
      const { type, system } = loose(actor.items.get(id));
      const shown =
        type === "effect"
          ? { name: effect.name }
          : system.value.isValued && { "system.value.value": effect.value ?? 1 };
      return { _id: id, flags: stamp(effect, job), ...shown };
    });
    const allowed = missing.filter((effect) => !(isNative(effect) && loose(actor).isImmuneTo(effect.status)));
    // A new Dying brings the system's own Prone, which the writer's second pass then takes over.
    const falls = allowed.some((effect) => isNative(effect) && effect.status === "dying");
    return batches(actor, "Item", {
      create: allowed
        .filter(({ status }) => !(falls && status === "prone"))
        .map((effect) => () => itemData(effect, job)),
      update: [...update, ...changedDamage(actor, job)],
      // The system refuses to delete a condition while another holds it in place.
      remove: spare.filter((id) => !loose(actor.items.get(id)).isLocked),
    });
  },
};
