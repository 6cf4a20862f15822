/**
 * After foundryvtt/dnd5e at 965ad2d: module/documents/actor/actor.mjs, and where named,
 * the files of module/data/actor/templates.
 */
import { getProperty } from "../../core/objects.mjs";
import { NotModelled } from "../../core/strict.mjs";
import { CONSEQUENCES, effectID } from "./statuses.mjs";

/** @param {import("../../core/client.mjs").Client} client */
export function defineActor(client) {
  const { game, globals } = client;
  const isLegacy = () => game.settings.get("dnd5e", "rulesVersion") === "legacy";

  return class Actor5e extends globals.Actor {
    /** Exhaustion counts here only in 2014's rules; so does stunned against moving (module/settings.mjs). */
    hasConditionEffect(key) {
      if (!CONSEQUENCES[key]) throw new NotModelled(`dnd5e's condition effect ${key}`);
      const { statuses, level } = CONSEQUENCES[key];
      const causes = key === "noMovement" && isLegacy() ? [...statuses, "stunned"] : statuses;
      const holds = (id) => this.statuses.has(id) && !this.system.traits.ci.value.has(id);
      return causes.some(holds) || (isLegacy() && this._exhaustion >= level);
    }

    get _exhaustion() {
      return this.system.traits.ci.value.has("exhaustion") ? 0 : this.system.attributes.exhaustion;
    }

    /** Speeds and bonuses are stored as formulas, and immunities are a Set once prepared. */
    prepareBaseData() {
      const { attributes, traits } = this.system;
      traits.ci.value = new Set(traits.ci.value);
      attributes.movement.walk = Number(attributes.movement.walk);
      for (const { bonuses } of Object.values(this.system.abilities)) bonuses.save = Number(bonuses.save);
      attributes.prof = 2;
      attributes.ac.bonus = 0;
    }

    prepareDerivedData() {
      const { abilities, attributes, traits } = this.system;
      const { ac, hp, movement } = attributes;
      // attributes.mjs, prepareExhaustionLevel: the effect's flag is the truth, whatever is stored.
      attributes.exhaustion = this.effects.get(effectID("exhaustion"))?.flags.dnd5e?.exhaustionLevel ?? 0;

      // common.mjs, prepareAbilities.
      for (const [id, ability] of Object.entries(abilities)) {
        ability.mod = Math.floor((ability.value - 10) / 2);
        const hampered =
          this.hasConditionEffect("abilitySaveDisadvantage") ||
          (id === "dex" && this.hasConditionEffect("dexteritySaveDisadvantage"));
        ability.save = {
          value: ability.mod + ability.proficient * attributes.prof + ability.bonuses.save,
          roll: { mode: hampered ? -1 : 0 },
        };
      }
      ac.value = (ac.calc === "default" ? 10 + abilities.dex.mod : ac.flat) + ac.bonus;

      // attributes.mjs, prepareMovement and prepareHitPoints.
      const speed = Math.max(0, movement.walk - (isLegacy() ? 0 : 5 * this._exhaustion));
      movement.walk = this.hasConditionEffect("halfMovement") ? speed / 2 : speed;
      if (this.hasConditionEffect("noMovement")) movement.walk = 0;
      if (this.hasConditionEffect("halfHealth")) hp.max = Math.floor(hp.max / 2);
      hp.effectiveMax = Math.max(0, hp.max + hp.tempmax);
      hp.value = Math.min(hp.value, hp.effectiveMax);

      // traits.mjs, prepareResistImmune: the status goes and its effect stays.
      for (const id of traits.ci.value) this.statuses.delete(id);
      if (this.hasConditionEffect("petrification")) traits.ci.value.add("poisoned").add("diseased");
    }

    async toggleStatusEffect(statusId, options) {
      const result = await super.toggleStatusEffect(statusId, options);
      const { exclusiveGroup } = client.statusEffects.find(({ id }) => id === statusId);
      if (!exclusiveGroup || !(result instanceof globals.ActiveEffect)) return result;
      const rivals = client.statusEffects.filter(
        (it) => it.exclusiveGroup === exclusiveGroup && it.id !== statusId,
      );
      await this.deleteEmbeddedDocuments(
        "ActiveEffect",
        rivals.map(({ _id }) => _id).filter((id) => this.effects.has(id)),
      );
      return result;
    }

    /** #rollD20Test and addRollExhaustion. Nothing fails a save by itself, not even paralysis. */
    async rollSavingThrow({ ability, target, advantage, disadvantage } = {}, dialog = {}, message = {}) {
      if (dialog.configure !== false) client.dialogs.push(ability);
      const {
        value,
        roll: { mode },
      } = this.system.abilities[ability].save;
      const edge = Number(Boolean(advantage) || mode > 0) - Number(Boolean(disadvantage) || mode < 0);
      const tiredness = isLegacy() ? 0 : 2 * this._exhaustion;
      const formula = `${["2d20kl", "1d20", "2d20kh"][edge + 1]} + ${value}${tiredness ? ` - ${tiredness}` : ""}`;
      const roll = await new globals.Roll(formula, {}, { target }).evaluate();
      Object.assign(roll, {
        d20: roll.dice[0],
        isSuccess: roll.total >= target,
        isFailure: roll.total < target,
      });
      const data = {
        flavor: `Saving throw (${ability})`,
        speaker: globals.ChatMessage.getSpeaker({ actor: this }),
      };
      const modeKey = client.generation >= 14 ? "messageMode" : "rollMode";
      if (message.create !== false)
        await roll.toMessage({ ...data, ...message.data }, { [modeKey]: message.rollMode });
      return [roll];
    }

    /** The writing client follows up in writes of its own, which nobody awaits. */
    _onUpdate(change, _options, userId) {
      if (userId !== client.userId) return;
      const level = getProperty(change, "system.attributes.exhaustion");
      if (Number.isFinite(level)) this._matchExhaustion(level).catch(client.onError);
      if (change.system?.attributes?.hp) this._matchBloodied().catch(client.onError);
    }

    /** _onUpdateExhaustion. */
    async _matchExhaustion(level) {
      const existing = this.effects.get(effectID("exhaustion"));
      const flag = { "flags.dnd5e.exhaustionLevel": level };
      if (level < 1) return existing?.delete();
      if (existing) return existing.update(flag);
      const effect = await client.documentClass("ActiveEffect").fromStatusEffect("exhaustion");
      effect.updateSource(flag);
      return this.createEmbeddedDocuments("ActiveEffect", [effect], { keepId: true });
    }

    /** updateBloodied. */
    async _matchBloodied() {
      const { value, effectiveMax } = this.system.attributes.hp;
      if (!effectiveMax || game.settings.get("dnd5e", "bloodied") === "none") return;
      const _id = effectID("bloodied");
      const existing = this.effects.get(_id);
      if (value > effectiveMax / 2) await existing?.delete();
      else if (!existing) {
        const data = {
          _id,
          name: "Bloodied",
          img: "icons/svg/blood.svg",
          statuses: ["bloodied"],
          "flags.dnd5e.isTemporary": true,
        };
        await this.createEmbeddedDocuments("ActiveEffect", [data], { keepId: true });
      }
    }
  };
}
