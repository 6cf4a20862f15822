/** The pf2e system's conditions. Paths are under src/module of foundryvtt/pf2e. */
import { el } from "../../applications/dom.mjs";
import { shapeStatuses } from "../../core/game.mjs";
import { mergeObject } from "../../core/objects.mjs";
import { strict } from "../../core/strict.mjs";
import { defineActor } from "./actor.mjs";
import { CONDITIONS } from "./conditions.mjs";
import { defineItem } from "./item.mjs";

const CHARACTER = {
  attributes: { hp: { value: 10, temp: 0 }, immunities: [] },
  details: { level: { value: 1 } },
};
const NPC_NUMBERS = {
  attributes: { hp: { max: 10 }, ac: { value: 16 }, speed: { value: 25 } },
  perception: { mod: 5 },
  saves: { fortitude: { value: 7 }, reflex: { value: 5 }, will: { value: 3 } },
};

const DAMAGE_TYPES = `acid bleed bludgeoning cold electricity fire force mental piercing poison slashing
  sonic spirit untyped vitality void`.split(/\s+/);
const labels = (keys) => Object.fromEntries([...keys].map((key) => [key, key]));

/** system/conditions/manager.ts at 2158949. */
function createConditionManager(client) {
  const Item = client.documentClass("Item");
  return strict("ConditionManager", {
    conditions: new Map([...CONDITIONS].map(([slug, data]) => [slug, new Item(data)])),
    conditionsSlugs: [...CONDITIONS.keys()],
    getCondition(slug, changes = {}) {
      if (!CONDITIONS.has(slug)) return null;
      const data = mergeObject(CONDITIONS.get(slug), { _id: null, ...changes }, { inplace: false });
      return new Item(data);
    },
    async updateConditionValue(itemId, owner, value) {
      const actor = "prototypeToken" in owner ? owner : owner.actor;
      const condition = actor.items.get(itemId);
      if (value === 0) await condition?.delete();
      else
        await condition?.update({
          "system.value.value": Math.min(value, actor.attributes[condition.slug]?.max ?? value),
        });
    },
  });
}

/** encounter/document.ts at 4b3b13d and encounter/combatant.ts at e1be9b7. Nothing here lowers a value. */
function defineEncounter(client) {
  const { game, Hooks, globals } = client;

  /** Each end and start of a turn is remembered on the combatant, so going back and forth repeats none. */
  async function once(combatant, flag, round, hook, work) {
    if (!combatant?.actor || combatant.flags.pf2e?.[flag] === round) return;
    await work?.();
    await combatant.update({ [`flags.pf2e.${flag}`]: round });
    Hooks.callAll(hook, combatant, combatant.parent, client.userId);
  }

  return class EncounterPF2e extends globals.Combat {
    _onTurnChange(prior, now) {
      const forwards = now.round > prior.round || (now.round === prior.round && now.turn > prior.turn);
      if (forwards && game.user.isActiveGM) this._passTurn(prior, now).catch(client.onError);
    }

    async _passTurn(prior, now) {
      const [ending, starting] = [prior, now].map(({ combatantId }) => this.combatants.get(combatantId));
      await once(ending, "roundOfLastTurnEnd", prior.round, "pf2e.endTurn", async () => {
        for (const condition of ending.actor.conditions.active)
          await condition.onEndTurn({ token: ending.token });
      });
      await once(starting, "roundOfLastTurn", now.round, "pf2e.startTurn");
    }

    _onDelete(_options, userId) {
      if (this.started) Hooks.callAll("pf2e.endTurn", this.combatant ?? null, this, userId);
    }
  };
}

/**
 * canvas/status-effects.ts at 05fdf04: each status on the HUD becomes a `picture` with its own
 * listeners, where a click raises a condition and a right-click lowers it.
 */
function takeOverHUD({ actor }, element) {
  for (const image of element.querySelectorAll(".effect-control")) {
    const slug = image.dataset.statusId;
    const press = (event) => {
      event.preventDefault();
      event.stopImmediatePropagation();
      const active = event.type === "click";
      if (!CONDITIONS.has(slug)) return actor.toggleStatusEffect(slug, { active, overlay: true });
      return active ? actor.increaseCondition(slug) : actor.decreaseCondition(slug);
    };
    const attributes = { class: image.className, "data-status-id": slug, "data-tooltip-text": image.alt };
    const drawing = el("img", { src: image.src, alt: image.alt, width: 26 });
    image.replaceWith(el("picture", { ...attributes, onclick: press, oncontextmenu: press }, drawing));
  }
}

/** @type {import("../index.mjs").GameSystem} */
export const pf2e = {
  id: "pf2e",
  title: "pf2e",
  version: "0.0.0", // It follows no one release.
  templates: {
    Actor: { character: CHARACTER, npc: mergeObject(CHARACTER, NPC_NUMBERS, { inplace: false }) },
    Item: {
      condition: {
        slug: null,
        rules: [],
        overrides: [],
        references: {},
        value: { isValued: false, value: null },
      },
      effect: {
        slug: null,
        rules: [],
        tokenIcon: { show: true },
        duration: { value: -1, unit: "unlimited" },
      },
    },
  },

  creature: ({ hp, isCharacter }) => ({
    type: isCharacter ? "character" : "npc",
    system: {
      attributes: { hp: isCharacter ? { value: hp } : { value: hp, max: hp } },
      details: { level: { value: 3 } },
    },
  }),

  install(client) {
    const { CONFIG, Hooks, game, globals } = client;
    Hooks.once("init", () => {
      CONFIG.Actor.documentClass = defineActor(client);
      CONFIG.Item.documentClass = defineItem(client);
      CONFIG.Combat.documentClass = defineEncounter(client);
      // active-effect.ts as of v14 (commit unknown): every effect but the mark of death is dropped, with no error.
      CONFIG.ActiveEffect.documentClass = class ActiveEffectPF2e extends globals.ActiveEffect {
        async _preCreate(data) {
          return Boolean(data.statuses?.includes("dead"));
        }
      };
      CONFIG.time.roundTime = 6;
      // ../scripts/config/index.ts (commit unknown).
      CONFIG.PF2E = strict("CONFIG.PF2E", {
        conditionTypes: labels(CONDITIONS.keys()),
        damageTypes: labels(DAMAGE_TYPES),
      });
      game.pf2e = strict("game.pf2e", { ConditionManager: createConditionManager(client) });

      // canvas/status-effects.ts. On v14 the list is a plain object.
      const listed = [...CONDITIONS].filter(([slug]) => slug !== "persistent-damage");
      const statuses = listed.map(([id, { name, img }]) => ({ id, name, img }));
      statuses.push({ id: "dead", name: "Dead", img: "icons/svg/skull.svg" });
      const native = client.switches.statusEffects === "native" && client.generation >= 14;
      CONFIG.statusEffects = shapeStatuses(statuses, native ? "object" : client.statusShape);
    });
    Hooks.on("renderTokenHUD", takeOverHUD);
  },
};
