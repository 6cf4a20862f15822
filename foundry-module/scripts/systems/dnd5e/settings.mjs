/** Which dnd5e this is, and how it and its modules are set. */
import { game, loose } from "../../compat.mjs";

export const isSix = () => Number.parseInt(game().system.version, 10) >= 6;

/**
 * A setting that the system's release may lack, or whose module may be off.
 * @param {string} owner
 * @param {string} key
 */
export function settingOf(owner, key) {
  const settings = loose(game().settings);
  return settings.settings.has(`${owner}.${key}`) ? settings.get(owner, key) : undefined;
}

export const isLegacy = () => settingOf("dnd5e", "rulesVersion") === "legacy";

/** Midi-QOL ends all of a creature's concentration just before an incapacitating effect is made. */
export const midiEndsConcentration = () =>
  Boolean(settingOf("midi-qol", "ConfigSettings")?.concentrationIncapacitatedConditionCheck);
