/**
 * The dnd5e system: its own statuses, exhaustion, immunities and saving throws.
 * @import {Adapter, Icon, Job, Plan} from "../types"
 */
import { flagsOf, game, ID, loose, onHook, statusList, t } from "../compat.mjs";
import { conditionOfStatus, family } from "../settings.mjs";
import {
  effectPlan,
  generic,
  iconOf,
  isPlain,
  numberAt,
  readEffects,
  storedAdditions,
  unmodifiedAt,
} from "./generic.mjs";
import { match } from "./icons.mjs";

const EXHAUSTION = "dnd5eexhaustion0";
const LEVEL = "system.attributes.exhaustion";
const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"];
const HP = "system.attributes.hp.value";
const RIDER_MS = 1_000;

/** Each stat's place on the sheet, and the field that an effect changes to add to it. */
export const STATS = [
  ["max-hp", "system.attributes.hp.effectiveMax", "system.attributes.hp.tempmax"],
  ["speed", "system.attributes.movement.walk", "system.attributes.movement.walk"],
  ...ABILITIES.map((id) => [id, `system.abilities.${id}.save.value`, `system.abilities.${id}.bonuses.save`]),
];

/** The conditions whose numbers the system changes by itself. */
const MODIFIED = ["exhaustion", "grappled", "paralyzed", "petrified", "restrained", "stunned", "unconscious"];

const playsOwnRules = () => family() === "dnd5e";

/**
 * Levels that we have written, until the system's own effect has followed. The mark tells that one was saved.
 * @type {Map<string, {level: number, mark: string, saved?: boolean}>}
 */
const written = new Map();

/** @param {Actor.Implementation} actor */
function exhaustionOf(actor) {
  const level = numberAt(actor, LEVEL) ?? 0;
  const expected = written.get(actor.uuid);
  if (!expected) return level;
  expected.saved ||= flagsOf(actor).exhaustion === expected.mark;
  if (expected.saved && expected.level === level) written.delete(actor.uuid);
  return expected.saved && expected.level === numberAt(loose(actor)._source, LEVEL) ? expected.level : level;
}

/**
 * The system gives each status one fixed id, and an effect may carry the statuses that it implies.
 * @param {ActiveEffect.Implementation} effect
 * @returns {Icon | null}
 */
function statusIcon(effect) {
  const status = statusList().find(({ _id }) => _id === effect.id)?.id;
  return (
    iconOf(effect) ??
    (status && conditionOfStatus(status) && isPlain(effect) ? { effect: effect.id ?? "", status } : null)
  );
}

/**
 * @param {Actor.Implementation} actor
 * @returns {Icon[]}
 */
function exhaustionIcons(actor) {
  const condition = conditionOfStatus("exhaustion")?.id;
  const value = exhaustionOf(actor);
  if (!condition || !value) return [];
  return [
    { effect: EXHAUSTION, ...(flagsOf(actor).exhaustion ? { condition } : { status: "exhaustion" }), value },
  ];
}

/**
 * The level is an attribute of the actor, from which the system keeps its effect.
 * @param {Actor.Implementation} actor
 * @param {Job} job
 * @returns {Plan}
 */
function exhaustionPlan(actor, job) {
  if (numberAt(actor, LEVEL) === null) return [];
  const effects = job.effects.filter(({ status }) => status === "exhaustion");
  const icons = exhaustionIcons(actor);
  const { missing, outdated, spare } = match(icons, { ...job, effects });
  const wanted = missing[0] ?? outdated[0]?.effect;
  if (!wanted && !spare.length && (icons.length || !flagsOf(actor).exhaustion)) return [];
  const level = wanted ? (wanted.value ?? 1) : 0;
  const flag = `flags.${ID}.exhaustion`;
  return [
    async (options) => {
      const mark = foundry.utils.randomID();
      written.set(actor.uuid, { level, mark });
      // Deleting the effect leaves the stored level behind, so a change may not look like one.
      await loose(actor).update({ [LEVEL]: level, [flag]: mark }, { ...options, diff: false });
      // The system deletes its effect from this tab. Had the tab gone first, that effect must still count as ours.
      if (!level) await loose(actor).update({ [flag]: false }, { ...options });
    },
  ];
}

/** @param {string} [status] */
const entryOf = (status) => loose(statusList().find(({ id }) => id === status));

/**
 * The Prone of an Unconscious that was added by hand may be on its way. The writer's second pass takes it over.
 * @param {Job} job
 * @param {Icon[]} icons
 */
function ridersUnderWay(job, icons) {
  return icons
    .filter(({ effect, condition }) => !condition && job.claims.includes(effect))
    .flatMap(({ status }) => entryOf(status)?.riders ?? [])
    .filter((rider) => !icons.some(({ effect }) => effect === entryOf(rider)?._id));
}

/**
 * The system adds Prone to a new Unconscious. The daemon decides that, and may have been told to leave it out.
 * @param {Actor.Implementation} actor
 * @param {Job} job
 * @param {Icon[]} icons
 */
function declineRiders(actor, job, icons) {
  const { missing } = match(icons, job);
  const unwanted = new Set(
    missing
      .flatMap(({ status }) => entryOf(status)?.riders ?? [])
      .filter((rider) => !missing.some(({ status }) => status === rider))
      .map((rider) => entryOf(rider)?._id)
      .filter((id) => !actor.effects.has(id)),
  );
  if (!unwanted.size) return null;
  const hook = onHook(
    "preCreateActiveEffect",
    ({ parent, id }) => !(parent?.uuid === actor.uuid && unwanted.delete(id)),
  );
  return () => setTimeout(() => loose(Hooks).off("preCreateActiveEffect", hook), RIDER_MS);
}

/**
 * @param {Actor.Implementation} actor
 * @param {Job} job
 */
function additions(actor, { sheet }) {
  if (!playsOwnRules()) return storedAdditions(actor, sheet);
  const { [HP]: _, ...amounts } = storedAdditions(actor, sheet);
  for (const [, path, field] of STATS) if (sheet[path]) amounts[field] = sheet[path];
  return amounts;
}

/** @type {Adapter} */
export const dnd5e = {
  ...generic,
  ruleset: "dnd5e",

  bindings: () => ({
    hp: HP,
    "temp-hp": "system.attributes.hp.temp",
    ...(playsOwnRules() && Object.fromEntries(STATS)),
  }),

  derived: () => (playsOwnRules() ? STATS.map(([, path]) => path) : []),

  options: () =>
    playsOwnRules()
      ? { edition: loose(game().settings).get("dnd5e", "rulesVersion") === "legacy" ? "2014" : "2024" }
      : loose({}),

  ceded: () =>
    playsOwnRules()
      ? [{ what: MODIFIED.map((id) => `${id}.modifiers`), note: t("Core.Shared.Modifiers") }]
      : [],

  stat(actor, path) {
    if (!playsOwnRules()) return generic.stat(actor, path);
    return path === HP ? numberAt(actor, path) : unmodifiedAt(actor, path, "effects");
  },

  rolls: () => (playsOwnRules() ? ABILITIES : []),
  immunities: (actor) => [...(loose(actor).system.traits?.ci?.value ?? [])],

  async roll(actor, { save, auto }, secret) {
    const rolls = await loose(actor).rollSavingThrow({ ability: save }, auto ? { configure: false } : {}, {
      create: !secret,
    });
    return rolls?.[0] ?? null;
  },

  conditions(actor) {
    const effects = [...actor.allApplicableEffects()].filter(({ id }) => id !== EXHAUSTION);
    const { icons, granted } = readEffects(actor, effects, statusIcon);
    return { icons: [...icons, ...exhaustionIcons(actor)], granted };
  },

  plan(actor, job) {
    const icons = this.conditions(actor).icons.filter(({ effect }) => effect !== EXHAUSTION);
    const left = ["exhaustion", ...ridersUnderWay(job, icons)];
    const rest = { ...job, effects: job.effects.filter(({ status }) => !left.includes(status)) };
    /** @type {Plan} */
    const guarded = effectPlan(actor, rest, icons, additions(actor, job)).map((request) => (options) => {
      const release = declineRiders(actor, rest, icons);
      return request(options).finally(release);
    });
    return [...guarded, ...exhaustionPlan(actor, job)];
  },
};
