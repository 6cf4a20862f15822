import { strict } from "./strict.mjs";

export const ROLES = { NONE: 0, PLAYER: 1, TRUSTED: 2, ASSISTANT: 3, GAMEMASTER: 4 };
export const OWNERSHIP = { INHERIT: -1, NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 };
export const SHOW_ICON = { NEVER: 0, CONDITIONAL: 1, ALWAYS: 2 };
export const MODES = { CUSTOM: 0, MULTIPLY: 1, ADD: 2, DOWNGRADE: 3, UPGRADE: 4, OVERRIDE: 5 };

/** v14's change types, each with its default priority. */
export const CHANGE_TYPES = {
  custom: 0,
  multiply: 10,
  add: 20,
  subtract: 20,
  downgrade: 30,
  upgrade: 40,
  override: 50,
};

/** Core's statuses as `id` or `id:icon`. */
const STATUSES = `dead:skull unconscious sleep stun:daze prone:falling restrain:net paralysis
  fly:wing blind deaf silence:silenced fear:terror burning:fire frozen shock:lightning corrode:acid
  bleeding:blood disease:biohazard poison curse:sun regen degen hover:wingfoot burrow:mole upgrade
  downgrade invisible target eye bless:angel fireShield:fire-shield coldShield:ice-shield
  magicShield:mage-shield holyShield:holy-shield`;

export const capitalize = (word) => word[0].toUpperCase() + word.slice(1);

/** @returns {{id: string, name: string, img: string}[]} */
export const coreStatuses = () =>
  STATUSES.split(/\s+/).map((entry) => {
    const [id, icon = id] = entry.split(":");
    return { id, name: `EFFECT.Status${capitalize(id)}`, img: `icons/svg/${icon}.svg` };
  });

export const CORE_TEXT = {
  ...Object.fromEntries(
    coreStatuses().map(({ id, name }) => [name, capitalize(id).replace(/\B[A-Z]/g, " $&")]),
  ),
  ...Object.fromEntries(["Yes", "No", "Cancel", "Close", "Confirm", "Save"].map((w) => [w, w])),
};

/** @param {number} generation */
export function createConstants(generation) {
  const v14 = generation >= 14;
  const senses = { NONE: 0, LIMITED: 10, NORMAL: 20, PROXIMITY: 30, DISTANCE: 40 };
  return strict("CONST", {
    USER_ROLES: ROLES,
    DOCUMENT_OWNERSHIP_LEVELS: OWNERSHIP,
    ...(v14 ? {} : { ACTIVE_EFFECT_MODES: MODES }),
    ACTIVE_EFFECT_CHANGE_TYPES: v14 ? CHANGE_TYPES : undefined,
    ACTIVE_EFFECT_SHOW_ICON: v14 ? SHOW_ICON : undefined,
    CHAT_MESSAGE_STYLES: { OTHER: 0, OOC: 1, IC: 2, EMOTE: 3 },
    GRID_TYPES: { GRIDLESS: 0, SQUARE: 1, HEXODDR: 2, HEXEVENR: 3, HEXODDQ: 4, HEXEVENQ: 5 },
    TEXT_ANCHOR_POINTS: { CENTER: 0, BOTTOM: 1, TOP: 2, LEFT: 3, RIGHT: 4 },
    TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
    TOKEN_DISPLAY_MODES: { NONE: 0, CONTROL: 10, OWNER_HOVER: 20, HOVER: 30, OWNER: 40, ALWAYS: 50 },
    WALL_DOOR_TYPES: { NONE: 0, DOOR: 1, SECRET: 2 },
    WALL_DOOR_STATES: { CLOSED: 0, OPEN: 1, LOCKED: 2 },
    WALL_DIRECTIONS: { BOTH: 0, LEFT: 1, RIGHT: 2 },
    WALL_MOVEMENT_TYPES: { NONE: 0, NORMAL: 20 },
    WALL_SENSE_TYPES: senses,
  });
}
