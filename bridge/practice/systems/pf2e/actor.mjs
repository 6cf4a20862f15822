/**
 * A pf2e creature. Paths are under src/module of foundryvtt/pf2e; the methods for conditions follow
 * actor/base.ts as of Foundry v13, read in a copy whose commit is unknown.
 */
import { mergeObject } from "../../core/objects.mjs";
import { NotModelled } from "../../core/strict.mjs";
import { Collection, fixedID } from "../../core/utils.mjs";
import { BY_LEVEL, BY_VALUE, CONDITIONS } from "./conditions.mjs";
import { grantedSource } from "./item.mjs";

const SAVES = { fortitude: "con-based", reflex: "dex-based", will: "wis-based" };

/** actor/conditions.ts at 0358d65: stored conditions, and those granted only in memory. */
class ActorConditions extends Collection {
  get active() {
    return this.filter(({ active }) => active);
  }

  get stored() {
    return this.filter(({ inMemoryOnly }) => !inMemoryOnly);
  }

  bySlug(slug, { active = null, temporary = null } = {}) {
    const fits = (wanted, actual) => wanted === null || wanted === actual;
    return this.filter(
      (it) => it.slug === slug && fits(active, it.active) && fits(temporary, it.inMemoryOnly),
    );
  }

  hasType(slug) {
    return this.bySlug(slug, { active: true }).length > 0;
  }

  /** item/condition/document.ts at 2158949, prepareSiblingData: the strongest of a kind, unless overridden. */
  _settle() {
    const ranked = this.contents.sort((a, b) => b._strength - a._strength || a.isLocked - b.isLocked);
    for (const condition of ranked)
      condition.active = ranked.find(({ key }) => key === condition.key) === condition;
    for (const { active, system } of this.contents) {
      if (active) for (const other of this) if (system.overrides.includes(other.key)) other.active = false;
    }
  }
}

/** @param {import("../../core/client.mjs").Client} client */
export function defineActor(client) {
  const { game, globals } = client;

  return class ActorPF2e extends globals.Actor {
    get level() {
      return this.system.details.level.value;
    }

    get attributes() {
      return this.system.attributes;
    }

    get hitPoints() {
      return this.attributes.hp;
    }

    /** The system draws icons from effects that it makes up and never saves (active-effect.ts). */
    get _madeUpEffects() {
      const shown = this.itemTypes.effect.filter(({ system }) => system.tokenIcon.show);
      return [...this.conditions.active, ...shown].map(({ name, img, slug, flags }) => {
        const data = { name, img, flags, statuses: [slug ?? "effect"], showIcon: 2 };
        return new globals.ActiveEffect(data, { parent: this });
      });
    }

    get appliedEffects() {
      return [...super.appliedEffects, ...(client.generation >= 14 ? this._madeUpEffects : [])];
    }

    get temporaryEffects() {
      return [...super.temporaryEffects, ...(client.generation >= 14 ? [] : this._madeUpEffects)];
    }

    isOfType(...types) {
      return types.includes(this.type) || types.includes("creature");
    }

    /** It takes a slug or an Item. Immunity to a type of damage keeps out its persistent damage. */
    isImmuneTo(effect) {
      const { slug, persistent } = typeof effect === "string" ? { slug: effect } : effect.system;
      return this.attributes.immunities.some(({ type }) => type === slug || type === persistent?.damageType);
    }

    /** Every creature here is alive, so vitality does it no harm. */
    isAffectedBy(condition) {
      return condition.system.persistent?.damageType !== "vitality";
    }

    getCondition(slugOrKey, { all = false } = {}) {
      const found = this.conditions.filter(({ slug, key }) => slug === slugOrKey || key === slugOrKey);
      return all ? found.sort((a, b) => b.value - a.value) : (found.find(({ active }) => active) ?? null);
    }

    hasCondition(...slugs) {
      return slugs.some((slug) => this.conditions.hasType(slug));
    }

    /** This adds to a value that is there. */
    async increaseCondition(slug, { max = Infinity, value } = {}) {
      if (slug === "persistent-damage") throw new NotModelled("pf2e's persistent damage dialog");
      const manager = game.pf2e.ConditionManager;
      const existing = this.itemTypes.condition.find(
        (it) => it.slug === slug && (value ? !it.isLocked : it.active),
      );
      if (existing) {
        if (existing.value === null) return null;
        await manager.updateConditionValue(existing.id, this, Math.min(existing.value + (value ?? 1), max));
        return existing;
      }
      const source = manager.getCondition(slug).toObject();
      if (source.system.value.isValued) source.system.value.value = Math.min(value ?? 1, max);
      return (await this.createEmbeddedDocuments("Item", [source]))[0] ?? null;
    }

    /** This reaches only the instance in force, except for persistent damage. */
    async decreaseCondition(given, { forceRemove = false } = {}) {
      const condition = typeof given === "string" ? this.getCondition(given) : given;
      if (!condition) return;
      if (condition.value !== null && !forceRemove) {
        await game.pf2e.ConditionManager.updateConditionValue(condition.id, this, condition.value - 1);
        return;
      }
      const going = condition.system.persistent
        ? this.getCondition(condition.key, { all: true })
        : [condition];
      await this.deleteEmbeddedDocuments(
        "Item",
        going.map(({ id }) => id),
      );
    }

    async toggleCondition(slug, { active = !this.hasCondition(slug) } = {}) {
      if (active === this.hasCondition(slug)) return active || undefined;
      if (active) return void (await this.increaseCondition(slug));
      await this.decreaseCondition(slug, { forceRemove: true });
      return false;
    }

    toggleStatusEffect(id, options) {
      return CONDITIONS.has(id) ? this.toggleCondition(id, options) : super.toggleStatusEffect(id, options);
    }

    _hasToggled(status) {
      return this.conditions.bySlug(status.id).length > 0 || super._hasToggled(status);
    }

    prepareBaseData() {
      this.conditions = new ActorConditions(this.itemTypes.condition.map((item) => [item.id, item]));
      this.conditions._settle();
      // rules/rule-element/grant-item/rule-element.ts at 0358d65, #createInMemoryCondition.
      const granters = [...this.itemTypes.effect, ...this.conditions];
      for (const granter of granters) {
        for (const rule of granter.active ? granter.system.rules.filter((it) => it.inMemoryOnly) : []) {
          const source = grantedSource(rule);
          if (this.isImmuneTo(source.system.slug)) continue;
          mergeObject(source, {
            _id: fixedID(`memory${granters.length}x`),
            "flags.pf2e.grantedBy": { id: granter.id, onDelete: "cascade" },
            "system.references.parent": { id: granter.id },
          });
          const condition = new (client.documentClass("Item"))(source, { parent: this });
          this.conditions.set(condition.id, condition);
          this.conditions._settle();
          granters.push(condition);
        }
      }
    }

    /** Of each type of modifier only the best and the worst count, and untyped ones add up. */
    _modifier(...selectors) {
      const byType = {};
      for (const item of [...this.conditions.active, ...this.itemTypes.effect]) {
        for (const { key, selector, type = "untyped", value } of item.system.rules) {
          if (key !== "FlatModifier" || ![selector].flat().some((it) => selectors.includes(it))) continue;
          const formulas = { [BY_VALUE]: -item.value, [BY_LEVEL]: -item.value * Math.max(1, this.level) };
          if (typeof value !== "number" && !(value in formulas))
            throw new NotModelled(`the formula ${value}`);
          byType[type] = [...(byType[type] ?? []), formulas[value] ?? value];
        }
      }
      const counted = Object.entries(byType).flatMap(([type, all]) =>
        type === "untyped" ? all : [Math.min(0, ...all), Math.max(0, ...all)],
      );
      return counted.reduce((sum, value) => sum + value, 0);
    }

    prepareDerivedData() {
      const { system, attributes, level } = this;
      // A character stores none of these: they come from its class. Ours are made up from its level.
      if (this.type === "character") {
        mergeObject(attributes, { "hp.max": 10 + 8 * level, "ac.value": 15 + level, "speed.value": 25 });
        system.perception = { mod: level + 4 };
        system.saves = Object.fromEntries(Object.keys(SAVES).map((slug) => [slug, { value: level + 4 }]));
      }
      const { hp, ac, speed } = attributes;
      hp.max += this._modifier("hp");
      hp.value = Math.min(hp.value, hp.max);
      ac.value += this._modifier("all", "ac", "dex-based");
      system.movement = {
        speeds: { land: { value: Math.max(5, speed.value + this._modifier("speed", "land-speed")) } },
      };
      this.perception = this._statistic(
        "perception",
        system.perception.mod + this._modifier("all", "perception", "wis-based"),
      );
      Object.assign(system.perception, { value: this.perception.mod, totalModifier: this.perception.mod });
      this.saves = {};
      for (const [slug, attribute] of Object.entries(SAVES)) {
        system.saves[slug].value += this._modifier("all", "saving-throw", slug, attribute);
        system.saves[slug].totalModifier = system.saves[slug].value;
        this.saves[slug] = this._statistic(slug, system.saves[slug].value);
      }
      const inForce = (slug) => this.getCondition(slug)?.value ?? 0;
      const limits = { doomed: 3, wounded: 3, dying: 4 - inForce("doomed") };
      for (const [slug, max] of Object.entries(limits))
        attributes[slug] = { value: Math.min(inForce(slug), max), max };
    }

    /** A check whose modifier already has the conditions in it. */
    _statistic(slug, mod) {
      const roll = async ({ dc, skipDialog, createMessage = true, rollMode, messageMode } = {}) => {
        if (!skipDialog) client.dialogs.push(slug);
        const check = await new globals.Roll(`1d20 + ${mod}`).evaluate();
        const margin = check.total - (dc?.value ?? dc);
        const nudge = { 1: -1, 20: 1 }[check.dice[0].total] ?? 0;
        const degree = [margin > -10, margin >= 0, margin >= 10].filter(Boolean).length + nudge;
        check.degreeOfSuccess = Number.isNaN(margin) ? null : Math.min(Math.max(degree, 0), 3);
        const data = { flavor: slug, speaker: globals.ChatMessage.getSpeaker({ actor: this }) };
        if (createMessage)
          await check.toMessage(data, client.generation >= 14 ? { messageMode } : { rollMode });
        return check;
      };
      return { slug, mod, roll };
    }
  };
}
