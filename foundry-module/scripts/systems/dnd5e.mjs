/**
 * The dnd5e system, 5.3 and 6.0: its own statuses, exhaustion, immunities and saving throws.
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
import { batches, match } from "./icons.mjs";

const EXHAUSTION = "dnd5eexhaustion0";
const LEVEL = "system.attributes.exhaustion";
const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"];
const HP = "system.attributes.hp.value";
/** How long to wait for a write that the system makes after one of ours, and for a rider that may never come. */
const FOLLOW_UP_MS = 10_000;
const RIDER_MS = 3_000;

export const isSix = () => Number.parseInt(game().system.version, 10) >= 6;

/** Each stat's place on the sheet, and the field that an effect changes to add to it. */
export function stats() {
  const speed = `system.attributes.movement.${isSix() ? "speeds.walk" : "walk"}`;
  const bonus = isSix() ? "save.roll.bonus" : "bonuses.save";
  return [
    ["max-hp", "system.attributes.hp.effectiveMax", "system.attributes.hp.tempmax"],
    ["speed", speed, speed],
    ...ABILITIES.map((id) => [id, `system.abilities.${id}.save.value`, `system.abilities.${id}.${bonus}`]),
  ];
}

const INCAPACITATING = ["paralyzed", "petrified", "stunned", "unconscious"];

/** The conditions whose numbers the system changes by itself. */
const modified = () => [
  ...(settingOf("dnd5e", "disableExhaustion") ? [] : ["exhaustion"]),
  "grappled",
  "restrained",
  ...INCAPACITATING,
];

const playsOwnRules = () => family() === "dnd5e";

/**
 * A setting that the system's release may lack, or whose module may be off.
 * @param {string} owner
 * @param {string} key
 */
function settingOf(owner, key) {
  const settings = loose(game().settings);
  return settings.settings.has(`${owner}.${key}`) ? settings.get(owner, key) : undefined;
}

const isLegacy = () => settingOf("dnd5e", "rulesVersion") === "legacy";

/** Midi-QOL ends all of a creature's concentration just before an incapacitating effect is made. */
const midiEndsConcentration = () =>
  Boolean(settingOf("midi-qol", "ConfigSettings")?.concentrationIncapacitatedConditionCheck);

/**
 * DAE gives each status that another effect carries an effect of its own, and takes it away again.
 * @param {ActiveEffect.Implementation} effect
 */
const isMirror = (effect) => loose(effect.flags).dae?.autoCreated === true;

/** @param {Actor.Implementation} actor */
const immunitiesOf = (actor) => [...(loose(actor).system.traits?.ci?.value ?? [])];

/**
 * @param {string[]} actions
 * @param {(...args: any[]) => unknown} listener
 * @returns {() => void} Stops listening.
 */
function onEffects(actions, listener) {
  const hooks = new Map(
    actions.map((action) => [`${action}ActiveEffect`, onHook(`${action}ActiveEffect`, listener)]),
  );
  return () => {
    for (const [name, hook] of hooks) loose(Hooks).off(name, hook);
    hooks.clear();
  };
}

/**
 * The system follows some writes with its own, and gives no promise for them.
 * @param {() => boolean} isDone
 * @param {number} patience In milliseconds.
 * @returns {Promise<boolean>}
 */
function followed(isDone, patience) {
  return new Promise((resolve) => {
    const look = () => void (isDone() && end());
    const release = onEffects(["create", "update", "delete"], look);
    const timer = setTimeout(end, patience);
    function end() {
      clearTimeout(timer);
      release();
      resolve(isDone());
    }
    look();
  });
}

/**
 * A disabled effect still costs a creature in 5.3, and costs nothing in 6.0.
 * @param {Actor.Implementation} actor
 */
const isExhaustionOff = (actor) => isSix() && Boolean(actor.effects.get(EXHAUSTION)?.disabled);

/**
 * What the system takes off a save's roll, and leaves out of the sheet's number in 5.3.
 * @param {Actor.Implementation} actor
 */
function unlistedPenalty(actor) {
  if (isSix() || isLegacy() || immunitiesOf(actor).includes("exhaustion")) return 0;
  const each = loose(CONFIG).DND5E.conditionTypes.exhaustion?.reduction?.rolls ?? 0;
  return each * (numberAt(actor, LEVEL) ?? 0);
}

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
  if (!condition || !value || isExhaustionOff(actor)) return [];
  return [
    { effect: EXHAUSTION, ...(flagsOf(actor).exhaustion ? { condition } : { status: "exhaustion" }), value },
  ];
}

/**
 * Marks the system's next write of this creature's exhaustion as ours, so that the speed and saves that follow
 * from it reach the daemon before whatever people have done meanwhile.
 * @param {Actor.Implementation} actor
 * @param {object} own Our writes' options.
 */
function claimFollowUp(actor, own) {
  const release = onEffects(["preCreate", "preUpdate", "preDelete"], ({ parent, id }, ...rest) => {
    if (id !== EXHAUSTION || parent?.uuid !== actor.uuid) return;
    // Each of these hooks ends with the options and the user's id.
    Object.assign(rest.at(-2), own);
    release();
  });
  return release;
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
  // 6.0's HUD steps the effect alone, and a rest that comes back to the stored level would then change nothing.
  const stale = icons[0]?.condition && icons[0].value !== numberAt(loose(actor)._source, LEVEL);
  const wanted = missing[0] ?? outdated[0]?.effect ?? (stale ? effects[0] : undefined);
  if (!wanted && !spare.length && (icons.length || !flagsOf(actor).exhaustion)) return [];
  const level = wanted ? (wanted.value ?? 1) : 0;
  const flag = `flags.${ID}.exhaustion`;
  return [
    async (options) => {
      const mark = foundry.utils.randomID();
      written.set(actor.uuid, { level, mark });
      if (level && isExhaustionOff(actor))
        await loose(actor.effects.get(EXHAUSTION)).update({ disabled: false }, { ...options });
      const release = claimFollowUp(actor, options);
      try {
        // The stored level may have been left behind by the effect's, so a change may not look like one.
        await loose(actor).update({ [LEVEL]: level, [flag]: mark }, { ...options, diff: false });
        // Another module may have cancelled it.
        if (flagsOf(actor).exhaustion !== mark) return;
        // 6.0 moves its effect by a difference, so a write made before it has followed would count this one again.
        if (!(await followed(() => numberAt(actor, LEVEL) === level, FOLLOW_UP_MS)))
          return void written.delete(actor.uuid);
      } finally {
        release();
      }
      // The system deletes its effect from this tab. Had the tab gone first, that effect must still count as ours.
      if (!level) await loose(actor).update({ [flag]: false }, { ...options });
    },
  ];
}

/** @param {string} [status] */
const entryOf = (status) => loose(statusList().find(({ id }) => id === status));

/**
 * @param {Actor.Implementation} actor
 * @param {string} status
 */
const hasEffect = (actor, status) => actor.effects.has(entryOf(status)?._id);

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
 * @param {string[]} made The statuses whose effects are about to be made.
 * @param {() => Promise<unknown>} make
 */
async function withoutRiders(actor, made, make) {
  const unwanted = new Set(
    made
      .flatMap((status) => entryOf(status)?.riders ?? [])
      .filter((rider) => !made.includes(rider))
      .map((rider) => entryOf(rider)?._id)
      .filter((id) => !actor.effects.has(id)),
  );
  if (!unwanted.size) return make();
  const release = onEffects(
    ["preCreate"],
    ({ parent, id }, _data, options) => !(parent?.uuid === actor.uuid && !options[ID] && unwanted.delete(id)),
  );
  try {
    await make();
  } finally {
    // 6.0 may first post a prompt to end concentration.
    if (made.some((status) => hasEffect(actor, status))) setTimeout(release, FOLLOW_UP_MS);
    else release();
  }
}

/**
 * @param {Actor.Implementation} actor
 * @param {Job} job
 * @param {Icon[]} icons
 * @returns {Plan}
 */
function statusPlan(actor, job, icons) {
  const awaited = ridersUnderWay(job, icons).filter((id) => job.effects.some(({ status }) => status === id));
  const rest = {
    ...job,
    effects: job.effects.filter(({ status }) => ![...awaited, "exhaustion"].includes(status)),
  };
  const { missing, spare } = match(icons, rest);
  const made = missing.map(({ status }) => status).filter((status) => !hasEffect(actor, status));
  // Deletions come first in this, and creations last.
  let plan = effectPlan(actor, rest, icons, additions(actor, job));
  const last = plan.at(-1);
  if (last && made.length) {
    plan = [...plan.slice(0, -1), (options) => withoutRiders(actor, made, () => last(options))];
    if (spare.includes(entryOf("concentrating")?._id) && midiEndsConcentration()) plan = [inTurn(plan)];
  }
  if (awaited.length) plan.push(() => followed(() => awaited.every((id) => hasEffect(actor, id)), RIDER_MS));
  return plan;
}

/**
 * @param {Plan} plan
 * @returns {Plan[number]}
 */
const inTurn = (plan) => async (options) => {
  for (const request of plan) await request(options);
};

/**
 * @param {Actor.Implementation} actor
 * @param {Job} job
 */
function additions(actor, { sheet }) {
  if (!playsOwnRules()) return storedAdditions(actor, sheet);
  const { [HP]: _, ...amounts } = storedAdditions(actor, sheet);
  for (const [, path, field] of stats()) if (sheet[path]) amounts[field] = sheet[path];
  return amounts;
}

/** @type {Adapter} */
export const dnd5e = {
  ...generic,
  ruleset: "dnd5e",

  bindings: () => ({
    hp: HP,
    "temp-hp": "system.attributes.hp.temp",
    ...(playsOwnRules() && Object.fromEntries(stats())),
  }),

  derived: () => (playsOwnRules() ? stats().map(([, path]) => path) : []),

  options: () => (playsOwnRules() ? { edition: isLegacy() ? "2014" : "2024" } : loose({})),

  ceded() {
    if (!playsOwnRules()) return [];
    const implied = INCAPACITATING.map((id) => `${id}.implied`);
    return [
      { what: modified().map((id) => `${id}.modifiers`), note: t("Core.Shared.Modifiers") },
      ...(settingOf("dae", "DependentConditions")
        ? [{ what: implied, note: t("Core.Shared.DaeImplied"), byModule: true }]
        : []),
      ...(midiEndsConcentration()
        ? [{ what: [], note: t("Core.Shared.MidiConcentration"), byModule: true }]
        : []),
    ];
  },

  stat(actor, path) {
    if (!playsOwnRules()) return generic.stat(actor, path);
    const value = path === HP ? numberAt(actor, path) : unmodifiedAt(actor, path, "effects");
    return value !== null && path.endsWith(".save.value") ? value - unlistedPenalty(actor) : value;
  },

  rolls: () => (playsOwnRules() ? ABILITIES : []),
  immunities: immunitiesOf,

  async roll(actor, { save, auto }, secret) {
    const rolls = await loose(actor).rollSavingThrow({ ability: save }, auto ? { configure: false } : {}, {
      create: !secret,
    });
    const roll = rolls?.[0];
    return roll ? { total: roll.total, dice: roll.dice } : null;
  },

  conditions(actor) {
    const effects = [...actor.allApplicableEffects()].filter(
      (effect) => effect.id !== EXHAUSTION && !isMirror(effect),
    );
    const { icons, granted } = readEffects(actor, effects, statusIcon);
    // 6.0 makes a status inactive while its bearer is immune. Nobody has removed it, and the daemon decides.
    const immune = immunitiesOf(actor);
    const dormant = effects
      .filter((effect) => !effect.active && !effect.disabled && immune.includes(loose(effect).system.type))
      .flatMap((effect) => (actor.effects.get(effect.id ?? "") === effect && statusIcon(effect)) || []);
    return { icons: [...icons, ...dormant, ...exhaustionIcons(actor)], granted };
  },

  plan(actor, job) {
    // One of DAE's holds a status's only id. If we need it, it must outlast what it mirrors.
    const needed = job.effects.flatMap(({ status, fresh }) => {
      const effect = actor.effects.get(entryOf(status)?._id);
      return fresh && status !== "exhaustion" && effect && isMirror(effect)
        ? [{ effect: effect.id ?? "", status }]
        : [];
    });
    const updates = needed.map(({ effect }) => ({ _id: effect, "flags.dae.autoCreated": false }));
    const icons = this.conditions(actor).icons.filter(({ effect }) => effect !== EXHAUSTION);
    return [
      ...batches(actor, "ActiveEffect", { create: [], update: updates, remove: [] }),
      ...statusPlan(actor, job, [...icons, ...needed]),
      ...exhaustionPlan(actor, job),
    ];
  },
};
