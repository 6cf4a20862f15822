/**
 * pf2e's 43 conditions as Items, each after its `<slug>.json` in the system's conditions pack. Only rules
 * that reach AC, saves, Perception, speed or hit points are here. The drawings and the ids are ours.
 */
import { capitalize } from "../../core/constants.mjs";
import { fixedID } from "../../core/utils.mjs";

/** Each as `slug` or `slug:drawing`. */
const DRAWINGS = `blinded:blind broken:mage-shield clumsy:wingfoot concealed:theme confused:settings
  controlled:select cursebound:sun dazzled:aura deafened:deaf doomed:clock drained:blood dying:degen
  encumbered:item-bag enfeebled:acid fascinated:eye fatigued:sleep fleeing:wing friendly:regen
  frightened:terror grabbed:combat helpful:angel hidden:mystery-man hostile:fire-shield immobilized:mole
  indifferent:sheet invisible observed:eye off-guard:target paralyzed:paralysis persistent-damage:fire
  petrified:frozen prone:falling quickened:upgrade restrained:net sickened:poison slowed:downgrade
  stunned:daze stupefied:silenced unconscious undetected:invisible unfriendly:ice-shield
  unnoticed:invisible wounded:holy-shield`;

const VALUED =
  "clumsy cursebound doomed drained dying enfeebled frightened sickened slowed stunned stupefied wounded".split(
    " ",
  );
const ATTITUDES = ["friendly", "helpful", "hostile", "indifferent", "unfriendly"];
const OVERRIDES = {
  blinded: ["dazzled"], // 014376e
  restrained: ["grabbed"], // 085341c
  stunned: ["slowed"], // 014376e
  // friendly.json at 20f68ee, taken for all five.
  ...Object.fromEntries(ATTITUDES.map((slug) => [slug, ATTITUDES.filter((other) => other !== slug)])),
};

export const BY_VALUE = "-@item.badge.value";
export const BY_LEVEL = "min(-1 * @actor.level,-1) * @item.badge.value";

const idOf = (slug) => fixedID(slug.replace("-", ""));
export const uuidOf = (slug) => `Compendium.pf2e.conditionitems.Item.${idOf(slug)}`;
const modifier = (selector, value, type = "status") => ({ key: "FlatModifier", selector, type, value });
const grant = (slug, how = { inMemoryOnly: true }) => ({ key: "GrantItem", uuid: uuidOf(slug), ...how });
const LOCKED = { onDeleteActions: { grantee: "restrict" } };

/** Each with the commit of its file. */
const RULES = {
  blinded: [modifier("perception", -4)], // 014376e
  clumsy: [modifier("dex-based", BY_VALUE)], // 20f68ee
  confused: [grant("off-guard")], // 8d12754
  drained: [modifier("con-based", BY_VALUE), modifier("hp", BY_LEVEL), { key: "LoseHitPoints" }], // cb47ec2
  dying: [grant("unconscious", LOCKED)], // 014376e
  encumbered: [modifier("speed", -10, "untyped"), grant("clumsy")], // 014376e
  fascinated: [modifier("perception", -2)], // 5e0e590
  fatigued: [modifier(["ac", "saving-throw"], -1)], // 20f68ee
  frightened: [modifier("all", BY_VALUE)], // 014376e
  grabbed: [grant("off-guard"), grant("immobilized")], // 49c2291
  "off-guard": [modifier("ac", -2, "circumstance")], // 20f68ee
  paralyzed: [grant("off-guard")], // 085341c
  prone: [grant("off-guard")], // 5334308
  restrained: [grant("off-guard"), grant("immobilized")], // 085341c
  sickened: [modifier("all", BY_VALUE)], // 49c2291
  stupefied: [modifier("wis-based", BY_VALUE)], // 0d7af60
  // 49c2291
  unconscious: [
    modifier(["ac", "perception", "reflex"], -4),
    grant("blinded", LOCKED),
    grant("off-guard"),
    grant("prone", { allowDuplicate: false, onDeleteActions: { grantee: "restrict", granter: "detach" } }),
  ],
};

/** @type {Map<string, object>} Each condition's Item data, by slug. */
export const CONDITIONS = new Map(
  DRAWINGS.split(/\s+/).map((entry) => {
    const [slug, drawing = slug] = entry.split(":");
    const isValued = VALUED.includes(slug);
    const value = { isValued, value: isValued ? 1 : null };
    const system = { slug, value, overrides: OVERRIDES[slug] ?? [], rules: RULES[slug] ?? [] };
    const name = slug
      .split("-")
      .map(capitalize)
      .join(slug === "off-guard" ? "-" : " ");
    return [slug, { _id: idOf(slug), name, type: "condition", img: `icons/svg/${drawing}.svg`, system }];
  }),
);
