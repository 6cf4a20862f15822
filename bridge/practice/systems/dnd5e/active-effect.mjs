/** After module/documents/active-effect.mjs of foundryvtt/dnd5e at 965ad2d. */
import { effectID } from "./statuses.mjs";

/** @param {import("../../core/client.mjs").Client} client */
export function defineActiveEffect(client) {
  return class ActiveEffect5e extends client.globals.ActiveEffect {
    /** Foundry drops the keys of a status that are not an effect's fields. */
    static async _fromStatusEffect(_id, { riders, levels, exclusiveGroup, ...data }, options) {
      return new ActiveEffect5e(data, options);
    }

    /** isConcealed: players are not shown that a foe is bloodied. */
    get isConcealed() {
      if (this.id !== effectID("bloodied") || this.target.testUserPermission(client.game.user, "OBSERVER"))
        return false;
      return (
        client.game.settings.get("dnd5e", "bloodied") === "player" && this.target.token?.disposition !== 1
      );
    }

    get isTemporary() {
      return !this.isConcealed && (super.isTemporary || Boolean(this.flags.dnd5e?.isTemporary));
    }

    /** _prepareExhaustionLevel: the level names the effect, and the last one kills. */
    prepareData() {
      super.prepareData();
      if (this.id !== effectID("exhaustion")) return;
      const level = this.flags.dnd5e?.exhaustionLevel ?? 1;
      this.name = `Exhaustion ${level}`;
      if (level >= 6) this.statuses.add("dead");
    }

    /** _onCreate: the creating client adds riders afterwards, without the first write's options. */
    _onCreate(_data, _options, userId) {
      if (userId !== client.userId || !this.active || this.parent.documentName !== "Actor") return;
      this.createRiderConditions().catch(client.onError);
    }

    async createRiderConditions() {
      const own = client.statusEffects.filter(({ id }) => this.statuses.has(id));
      const riders = new Set([
        ...(this.flags.dnd5e?.riders?.statuses ?? []),
        ...own.flatMap((it) => it.riders ?? []),
      ]);
      const absent = [...riders].filter((id) => !this.parent.effects.has(effectID(id)));
      const effects = await Promise.all(absent.map((id) => ActiveEffect5e.fromStatusEffect(id)));
      return this.parent.createEmbeddedDocuments("ActiveEffect", effects, { keepId: true });
    }

    /** _onDelete: the active GM deletes what hangs on an effect, as on concentration. */
    _onDelete() {
      if (!client.game.user.isActiveGM) return;
      const tokens = client.game.scenes.contents.flatMap((scene) => scene.tokens.contents);
      const actors = new Set([...client.game.actors, ...tokens.flatMap((token) => token.actor ?? [])]);
      for (const actor of actors) {
        const dependents = actor.effects.filter(({ flags }) => flags.dnd5e?.dependentOn === this.uuid);
        for (const effect of dependents) effect.delete().catch(client.onError);
      }
    }
  };
}

/** onClickTokenHUD: exhaustion's clicks are caught at the document, before any listener of the HUD. */
export function catchExhaustionClicks({ canvas }) {
  const step = (event) => {
    if (!event.target.matches('.effect-control[data-status-id="exhaustion"]')) return;
    event.preventDefault();
    event.stopPropagation();
    const { actor } = canvas.tokens.hud;
    const level = actor.system.attributes.exhaustion + (event.type === "click" ? 1 : -1);
    actor.update({ "system.attributes.exhaustion": Math.min(Math.max(level, 0), 6) });
  };
  for (const type of ["click", "contextmenu"]) document.addEventListener(type, step, { capture: true });
}
