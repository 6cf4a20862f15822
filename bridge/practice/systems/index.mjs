import { NotModelled } from "../core/strict.mjs";
import { worldbuilding } from "./worldbuilding.mjs";

/**
 * @typedef {object} GameSystem
 * @property {string} id
 * @property {string} title
 * @property {string} version
 * @property {{Actor: Record<string, object>, Item: Record<string, object>}} templates
 *   Each type's `system` data when new.
 * @property {Record<string, string>} text Translations.
 * @property {(creature: {hp: number, isCharacter: boolean}) => object} creature A sample actor's data.
 * @property {(client: import("../core/client.mjs").Client) => void} install Runs before any module.
 */

export const SYSTEMS = [worldbuilding];

/** @returns {GameSystem} */
export function getSystem(id) {
  const system = SYSTEMS.find((candidate) => candidate.id === id);
  if (!system) throw new NotModelled(`the game system "${id}"`);
  return system;
}
