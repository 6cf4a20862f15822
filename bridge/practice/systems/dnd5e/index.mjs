/** The dnd5e system's conditions, after foundryvtt/dnd5e at 965ad2d (5.3.3). */
import { shapeStatuses } from "../../core/game.mjs";
import { catchExhaustionClicks, defineActiveEffect } from "./active-effect.mjs";
import { defineActor } from "./actor.mjs";
import { SPECIAL_STATUSES, statuses } from "./statuses.mjs";

const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"];

/** module/data/actor/templates: attributes.mjs, common.mjs and traits.mjs. */
const CREATURE = {
  attributes: {
    hp: { value: 10, max: 10, temp: 0, tempmax: 0 },
    ac: { calc: "default", flat: null },
    movement: { walk: "30" },
    exhaustion: 0,
  },
  abilities: Object.fromEntries(
    ABILITIES.map((id) => [id, { value: 10, proficient: 0, bonuses: { save: "" } }]),
  ),
  traits: { ci: { value: [] } },
};

/** @type {import("../index.mjs").GameSystem} */
export const dnd5e = {
  id: "dnd5e",
  title: "dnd5e",
  version: "5.3.3",
  templates: { Actor: { character: CREATURE, npc: CREATURE }, Item: { feat: {} } },

  creature: ({ hp, isCharacter }) => ({
    type: isCharacter ? "character" : "npc",
    system: {
      attributes: { hp: { value: hp, max: hp } },
      abilities: { dex: { value: 14 }, con: { value: 12, proficient: 1 } },
    },
  }),

  install(client) {
    const { CONFIG, Hooks, game } = client;
    Hooks.once("init", () => {
      CONFIG.Actor.documentClass = defineActor(client);
      CONFIG.ActiveEffect.documentClass = defineActiveEffect(client);
      // module/documents/combat.mjs, _onDelete.
      CONFIG.Combat.documentClass = class Combat5e extends client.globals.Combat {
        _onDelete() {
          this.turn = null;
        }
      };
      // dnd5e.mjs and module/settings.mjs.
      CONFIG.time.roundTime = 6;
      game.settings.register("dnd5e", "rulesVersion", { scope: "world", type: String, default: "modern" });
      game.settings.register("dnd5e", "bloodied", { scope: "world", type: String, default: "player" });
    });
    // dnd5e.mjs, _configureStatusEffects: whatever a module added during `init` is lost.
    Hooks.once("i18nInit", () => {
      CONFIG.statusEffects = shapeStatuses(statuses(), client.statusShape);
      Object.assign(CONFIG.specialStatusEffects, SPECIAL_STATUSES);
    });
    Hooks.once("canvasReady", () => catchExhaustionClicks(client));
  },
};
