/**
 * The pf2e system, which refuses ActiveEffects. Its conditions are its own Items, set to absolute values;
 * anything else that needs an icon is an Effect item.
 * @import {Adapter, Effect, Icon, Job, Plan} from "../types"
 * @import {Changes} from "./icons.mjs"
 */
import { derivedId, flagsOf, game, ID, loose, same, t } from "../compat.mjs";
import { description, family } from "../settings.mjs";
import { generic, numberAt, readEffects, unmodifiedAt } from "./generic.mjs";
import { batches, carriesModifiers, isCount, isId, match, stamp } from "./icons.mjs";

const SAVES = ["fortitude", "reflex", "will"];
const PERSISTENT = "persistent-damage";
const WORKBENCH = "xdy-pf2e-workbench";
const HP = "system.attributes.hp.value";
const MAX_HP = "system.attributes.hp.max";

/** Each stat's place on the sheet, and the selector of a FlatModifier that adds to it. */
export const STATS = [
  ["max-hp", MAX_HP, "hp"],
  ["level", "system.details.level.value"],
  ["ac", "system.attributes.ac.value", "ac"],
  ["perception", "system.perception.totalModifier", "perception"],
  ["speed", "system.movement.speeds.land.value", "land-speed"],
  ...SAVES.map((save) => [save, `system.saves.${save}.totalModifier`, save]),
];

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

/**
 * The system's slug is the condition's id. Its status may differ, to match one of Foundry's own.
 * @param {Effect} effect
 */
const slugOf = ({ condition }) => condition.split(":")[0];

/** @param {string} slug */
const statusOf = (slug) => description()?.conditions.find(({ id }) => id === slug)?.status;

/** The manager's own list is no guide: in some versions it fills only after the game is ready. */
const nativeSlugs = () => (playsOwnRules() ? Object.keys(loose(CONFIG).PF2E.conditionTypes) : []);

/** @param {Effect} effect */
const isNative = (effect) => nativeSlugs().includes(slugOf(effect));

/**
 * The system would take Drained's hit points each time that we raise it, and give none back for a step back.
 * So our Items lack this rule, and the daemon takes them.
 * @param {{key: string}} rule
 */
const costsHealth = ({ key }) => key === "LoseHitPoints";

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
  const { slug, value: counter, rules } = item._source.system;
  const counted =
    item.type === "condition" && counter.isValued && isCount(counter.value) ? counter.value : null;
  if (isId(condition))
    return [{ effect: item.id, condition, value: isCount(value) ? (counted ?? value) : null }];
  // The system runs persistent damage from start to end, so one made in its own dialog is only read.
  const plain =
    item.type === "condition" && playsOwnRules() && slug !== PERSISTENT && !granterOf(actor, item);
  const status = plain && statusOf(slug);
  return status ? [{ effect: item.id, status, value: counted, asIs: rules.some(costsHealth) }] : [];
}

/** @param {Effect} effect */
const damageOf = ({ fields }) => ({
  formula: String(fields.damage ?? 1),
  damageType: Object.hasOwn(loose(CONFIG).PF2E.damageTypes, String(fields.type)) ? fields.type : "untyped",
});

/** @param {boolean} show */
export const lasting = (show) => ({ tokenIcon: { show }, duration: { value: -1, unit: "unlimited" } });

/**
 * @param {Effect} effect
 * @param {Job} job
 */
function itemData(effect, job) {
  const _id = derivedId(`${job.who} ${effect.condition} ${job.step}`);
  if (!isNative(effect)) {
    const system = lasting(true);
    return { _id, type: "effect", name: effect.name, img: effect.img, system, flags: stamp(effect, job) };
  }
  const source = manager().getCondition(slugOf(effect)).toObject();
  const { system } = source;
  if (system.value.isValued) system.value.value = effect.value ?? 1;
  if (slugOf(effect) === PERSISTENT) system.persistent = { ...damageOf(effect), dc: 15 };
  // What outlives its cause, such as Prone, comes from the daemon, which may have been told to leave it out.
  system.rules = system.rules.filter(
    (/** @type {any} */ rule) => rule.onDeleteActions?.granter !== "detach" && !costsHealth(rule),
  );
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

/**
 * The system drops such a condition with no error, as it does bleeding on a skeleton.
 * @param {any} actor
 * @param {object} data
 */
function repels(actor, data) {
  const item = new (loose(CONFIG.Item.documentClass))(data);
  return actor.isImmuneTo(item) || !actor.isAffectedBy(item);
}

/**
 * The modifiers of conditions that the system does not know, on one Effect item with no icon.
 * @param {Actor.Implementation} actor
 * @param {Job} job
 * @param {Changes} changes
 */
function addModifiers(actor, { who, step, sheet }, changes) {
  const rules = STATS.flatMap(([, path, selector]) =>
    selector && sheet[path] ? [{ key: "FlatModifier", selector, value: sheet[path] }] : [],
  );
  const amounts = (/** @type {typeof rules} */ list) => list.map(({ selector, value }) => [selector, value]);
  const item = loose(actor.items.find(carriesModifiers));
  if (!rules.length) {
    if (item) changes.remove.push(item.id);
  } else if (!item) {
    changes.create.push(() => ({
      _id: derivedId(`${who} sheet ${step}`),
      type: "effect",
      name: t("Core.SheetEffect"),
      system: { ...lasting(false), rules },
      flags: { [ID]: { sheet: true } },
    }));
  } else if (!same(amounts(item._source.system.rules), amounts(rules))) {
    changes.update.push({ _id: item.id, "system.rules": rules });
  }
}

/**
 * An Effect item gives no status, so the tracker is told of a death directly. Only our own mark is taken off.
 * @param {Actor.Implementation} actor
 * @param {Job} job
 * @returns {Plan}
 */
function defeatPlan(actor, job) {
  const dead = job.effects.find(({ status }) => status === CONFIG.specialStatusEffects.DEFEATED);
  const data = { defeated: Boolean(dead), [`flags.${ID}.defeated`]: Boolean(dead) };
  return game()
    .combats.contents.flatMap((combat) => combat.combatants.contents)
    .filter((seat) => (flagsOf(seat).defeated ? !dead : dead?.fresh && !seat.defeated))
    .filter((seat) => seat.actor?.uuid === actor.uuid)
    .map((seat) => (options) => loose(seat).update({ ...data }, { ...options }));
}

/**
 * Our Drained lowers the maximum a moment before its hit points are taken, and that must not count as a loss too.
 * @param {any} actor
 */
function healthOf(actor) {
  const drained = actor.items.find((/** @type {any} */ item) => flagsOf(item).condition === "drained");
  const [stored, max] = [numberAt(actor._source, HP), numberAt(actor, MAX_HP)];
  if (drained?.type !== "condition" || stored === null || max === null) return numberAt(actor, HP);
  return Math.min(stored, max + Math.max(1, actor.level) * drained.value);
}

/** @type {Adapter} */
export const pf2e = {
  ...generic,
  ruleset: "pf2e",
  listsStatuses: false,

  bindings: () => ({
    hp: HP,
    "temp-hp": "system.attributes.hp.temp",
    ...(playsOwnRules() && Object.fromEntries(STATS)),
  }),

  derived: () => (playsOwnRules() ? STATS.flatMap(([, path, selector]) => (selector ? [path] : [])) : []),

  stat: (actor, path) => (path === HP ? healthOf(actor) : unmodifiedAt(actor, path, "items")),

  ceded() {
    if (!playsOwnRules()) return [];
    const workbench = Object.entries(WORKBENCH_RULES).filter(([key]) => workbenchDoes(key));
    return [
      { what: nativeSlugs().map((slug) => `${slug}.modifiers`), note: t("Core.Shared.Modifiers") },
      { what: nativeSlugs().map((slug) => `${slug}.implied`), note: t("Core.Shared.Implied") },
      { what: [`${PERSISTENT}.turn-end`], note: t("Core.Shared.PersistentDamage") },
      ...workbench.map(([key, what]) => ({ what, note: t(`Core.Shared.${key}`), byModule: true })),
    ];
  },

  rolls: () => (playsOwnRules() ? SAVES : []),
  immunities: (actor) =>
    (loose(actor).attributes.immunities ?? []).map((/** @type {any} */ { type }) => type),

  restored: ({ type, slug }) =>
    type === "condition" && slug === "drained"
      ? { "system.rules": manager().getCondition(slug).toObject().system.rules }
      : {},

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
      const status = statusOf(slug);
      if (status) granted[status] = Math.max(granted[status] ?? 0, isCount(value) ? value : 1);
    }
    return { icons, granted };
  },

  plan(actor, job) {
    const { missing, outdated, spare } = match(this.conditions(actor).icons, job);
    const update = outdated.map(({ id, effect }) => {
      const { type, system } = loose(actor.items.get(id))._source;
      const rules = system.rules.filter((/** @type {any} */ rule) => !costsHealth(rule));
      const shown =
        type === "effect"
          ? { name: effect.name }
          : system.value.isValued && { "system.value.value": effect.value ?? 1 };
      const spared = rules.length < system.rules.length && { "system.rules": rules };
      return { _id: id, flags: stamp(effect, job), ...shown, ...spared };
    });
    const allowed = missing.filter((effect) => !(isNative(effect) && repels(actor, itemData(effect, job))));
    // A new Dying brings the system's own Prone, which the writer's second pass then takes over.
    const falls = allowed.some((effect) => isNative(effect) && effect.condition === "dying");
    const changes = {
      create: allowed
        .filter(({ condition }) => !(falls && condition === "prone"))
        .map((effect) => () => itemData(effect, job)),
      update: [...update, ...changedDamage(actor, job)],
      // The system refuses to delete a condition while another holds it in place.
      remove: spare.filter((id) => !loose(actor.items.get(id)).isLocked),
    };
    addModifiers(actor, job, changes);
    return [...batches(actor, "Item", changes), ...defeatPlan(actor, job)];
  },
};
