import { applyChanges } from "../objects.mjs";

function byInitiative(a, b) {
  const [first, second] = [a.initiative ?? -Infinity, b.initiative ?? -Infinity];
  if (first !== second) return second - first;
  return a._id > b._id ? 1 : -1;
}

/** The turn number that keeps the acting combatant, or the next one if that one has left. */
function turnAfter(combat, action, entries) {
  const sources = new Map(combat.combatants.map((it) => [it.id, it.toObject()]));
  for (const entry of entries) {
    if (action === "delete") sources.delete(entry._id);
    else sources.set(entry._id, applyChanges(sources.get(entry._id) ?? {}, entry));
  }
  const acting = combat.turns.slice(combat.turn).find(({ id }) => sources.has(id));
  const order = [...sources.values()].sort(byInitiative);
  return Math.max(
    0,
    order.findIndex(({ _id }) => _id === acting?.id),
  );
}

/** @param {import("../client.mjs").Client} client */
export function defineCombatant(client, Document) {
  return class Combatant extends Document {
    static documentName = "Combatant";

    get combat() {
      return this.parent;
    }

    get token() {
      const scene = this.sceneId ? client.collections.Scene.get(this.sceneId) : this.parent?.scene;
      return scene?.tokens.get(this.tokenId) ?? null;
    }

    get actor() {
      return this.token?.actor ?? client.collections.Actor.get(this.actorId) ?? null;
    }

    get name() {
      return this._source.name || this.token?.name || this.actor?.name || "Unknown combatant";
    }

    get img() {
      return this._source.img || this.token?.texture.src || "icons/svg/mystery-man.svg";
    }

    get isDefeated() {
      const status = client.CONFIG.specialStatusEffects.DEFEATED;
      return this.defeated || Boolean(this.actor?.statuses.has(status));
    }

    get isNPC() {
      return !this.hasPlayerOwner;
    }

    get visible() {
      return this.isOwner || !this.hidden;
    }

    getUserLevel(user) {
      return this.actor?.getUserLevel(user) ?? super.getUserLevel(user);
    }

    _setField(key, value) {
      if (key !== "name" && key !== "img") this[key] = value;
    }

    static _preOperation(entries, options) {
      const combat = options.parent;
      if (!combat.combatant || client.switches.reorder === "keep-number") return;
      if (options.action === "create") {
        // Ids break ties of initiative, so they are needed before the server would give them.
        for (const entry of entries) {
          if (!(options.keepId && entry._id)) entry._id = client.schemaContext.newID();
        }
        options.keepId = true;
      }
      const turn = turnAfter(combat, options.action, entries);
      if (turn === combat.turn) return;
      options[client.switches.reorder === "same-write" ? "combatTurn" : "_laterTurn"] = turn;
    }

    static _onOperation(_combatants, options, userId) {
      const combat = options.parent;
      combat._noteTurn(options);
      if ("_laterTurn" in options && userId === client.userId) {
        combat.update({ turn: options._laterTurn }, { turnEvents: false }).catch(client.onError);
      }
    }
  };
}

/** @param {import("../client.mjs").Client} client */
export function defineCombat(client, Document) {
  return class Combat extends Document {
    static documentName = "Combat";

    get scene() {
      return client.collections.Scene.get(this._source.scene) ?? null;
    }

    get combatant() {
      return this.turn === null ? undefined : this.turns[this.turn];
    }

    get started() {
      return this.round > 0;
    }

    get isActive() {
      return this.active && (!this.scene || this.scene.isView);
    }

    get settings() {
      return client.game.settings.get("core", "combatTrackerConfig");
    }

    getCombatantsByToken(token) {
      const id = typeof token === "string" ? token : token.id;
      return this.combatants.filter(({ tokenId }) => tokenId === id);
    }

    getCombatantsByActor(actor) {
      if (typeof actor !== "string" && actor.isToken) return this.getCombatantsByToken(actor.token);
      const id = typeof actor === "string" ? actor : actor.id;
      return this.combatants.filter(({ actorId }) => actorId === id);
    }

    /** Seconds between two places in the fight. Beginning it takes no time. */
    getTimeDelta(fromRound, fromTurn, toRound, toTurn) {
      const { roundTime, turnTime } = client.CONFIG.time;
      const rounds = Math.max(toRound, 1) - Math.max(fromRound, 1);
      const turns = rounds * this.turns.length + (toTurn ?? 0) - (fromTurn ?? 0);
      return rounds * roundTime + turns * turnTime;
    }

    async activate() {
      const others = client.game.combats.filter((other) => other.active && other !== this);
      const updates = others.map(({ id }) => ({ _id: id, active: false }));
      await Combat.updateDocuments([...updates, { _id: this.id, active: true }]);
      return this;
    }

    async startCombat() {
      const changes = { round: 1, turn: 0 };
      client.Hooks.callAll("combatStart", this, changes);
      await this.update(changes);
      return this;
    }

    async nextTurn() {
      const turn = this.turns.findIndex((it, index) => index > (this.turn ?? -1) && this._acts(it));
      if (!this.started || turn < 0) return this.nextRound();
      return this._go("combatTurn", this.round, turn, 1);
    }

    async previousTurn() {
      if (!this.started) return this;
      const turn = this.turns.findLastIndex((it, index) => index < this.turn && this._acts(it));
      return turn < 0 ? this.previousRound() : this._go("combatTurn", this.round, turn, -1);
    }

    async nextRound() {
      const first = Math.max(
        0,
        this.turns.findIndex((it) => this._acts(it)),
      );
      const turn = this.turn === null && this.started ? null : first;
      return this._go("combatRound", this.round + 1, turn, 1);
    }

    async previousRound() {
      if (!this.started) return this;
      const last = Math.max(
        0,
        this.turns.findLastIndex((it) => this._acts(it)),
      );
      const turn = this.round === 1 || this.turn === null ? null : last;
      return this._go("combatRound", this.round - 1, turn, -1);
    }

    async setInitiative(id, initiative) {
      await this.combatants.get(id, { strict: true }).update({ initiative });
    }

    _acts(combatant) {
      return !(this.settings.skipDefeated && combatant.isDefeated);
    }

    async _go(hook, round, turn, direction) {
      const changes = { round, turn };
      const delta = this.getTimeDelta(this.round, this.turn, round, turn);
      const options = { direction, worldTime: { delta } };
      client.Hooks.callAll(hook, this, changes, options);
      await this.update(changes, options);
      return this;
    }

    _configure() {
      this.current = null;
      this.previous = { round: null, turn: null, tokenId: null, combatantId: null };
    }

    _setField(key, value) {
      if (key !== "scene") this[key] = value;
    }

    prepareData() {
      this.turns = this.combatants.contents.sort(byInitiative);
      this.current ??= this._place();
    }

    _place() {
      const { round, turn, combatant } = this;
      return { round, turn, tokenId: combatant?.tokenId ?? null, combatantId: combatant?.id ?? null };
    }

    /** Bring `current` and `previous` up to date, and tell of a change of turn. */
    _noteTurn({ turnEvents = true }, announce = (call) => call()) {
      const [prior, now] = [this.current, this._place()];
      if (Object.keys(now).every((key) => prior[key] === now[key])) return;
      Object.assign(this, { previous: prior, current: now });
      if (!turnEvents || !(prior.round || now.round)) return;
      announce(() => client.Hooks.callAll("combatTurnChange", this, prior, now));
      this._onTurnChange(prior, now);
    }

    /** For game systems, in every client. */
    _onTurnChange(_prior, _now) {}

    _onUpdate(_change, options) {
      const later = (call) => Promise.resolve().then(call);
      this._noteTurn(options, client.switches.turnChange === "after-update" ? later : undefined);
    }
  };
}
