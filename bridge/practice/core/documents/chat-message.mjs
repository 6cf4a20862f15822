import { OWNERSHIP } from "../constants.mjs";

const MODES = {
  13: { publicroll: "public", gmroll: "gm", blindroll: "blind", selfroll: "self" },
  14: { public: "public", ic: "public", gm: "gm", blind: "blind", self: "self" },
};

/** @param {import("../client.mjs").Client} client */
export function defineChatMessage(client, Document) {
  const idOf = (user) => (typeof user === "string" ? user : user.id);

  return class ChatMessage extends Document {
    static documentName = "ChatMessage";

    constructor(data = {}, context = {}) {
      const filled = () => ({
        timestamp: Math.round(client.scheduler.now()),
        ...data,
        author: idOf(data.author ?? client.userId),
        whisper: (data.whisper ?? []).map(idOf),
        rolls: (data.rolls ?? []).map((it) => (typeof it === "string" ? it : JSON.stringify(it))),
      });
      super(context.stored ? data : filled(), context);
    }

    static getWhisperRecipients(name) {
      const group = name.toUpperCase();
      if (group === "GM" || group === "DM") return client.game.users.filter((user) => user.isGM);
      if (group === "PLAYERS") return client.game.users.players;
      return client.game.users.filter((user) => user.name.toUpperCase() === group);
    }

    /** Given no one, this speaks as the selected token, hidden or not. */
    static getSpeaker({ actor, token, alias } = {}) {
      const chosen =
        token ?? (actor ? (actor.token ?? actor.getActiveTokens()[0]) : client.canvas.tokens.controlled[0]);
      const speaker = chosen && "document" in chosen ? chosen.document : chosen;
      return {
        scene: speaker?.parent.id ?? client.canvas.scene?.id ?? null,
        token: speaker?.id ?? null,
        actor: (speaker?.actor ?? actor)?.id ?? null,
        alias: alias ?? speaker?.name ?? actor?.name ?? client.game.user.name,
      };
    }

    get author() {
      return client.collections.User.get(this._source.author) ?? null;
    }

    get alias() {
      return this.speaker.alias ?? this.author?.name ?? "";
    }

    get isAuthor() {
      return this._source.author === client.userId;
    }

    get isRoll() {
      return this.rolls.length > 0;
    }

    /** Everyone sees that a private roll was made, though not what it was. */
    get visible() {
      return this.isRoll || this.isContentVisible || this.isAuthor;
    }

    get isContentVisible() {
      if (!this.whisper.length || this.whisper.includes(client.userId)) return true;
      return this.isAuthor && !this.blind;
    }

    getUserLevel(user) {
      return user.id === this._source.author ? OWNERSHIP.OWNER : super.getUserLevel(user);
    }

    _setField(key, value) {
      if (key === "rolls") this.rolls = value.map((it) => client.globals.Roll.fromData(JSON.parse(it)));
      else if (key !== "author") this[key] = value;
    }

    async _preCreate(_data, options) {
      const given = client.generation >= 14 ? options.messageMode : options.rollMode;
      if (!given) return;
      const mode = MODES[client.generation][given];
      if (!mode) throw new Error(`"${given}" is not a message mode in v${client.generation}.`);
      const gms = this.whisper.length ? this.whisper : ChatMessage.getWhisperRecipients("GM").map(idOf);
      // The public mode clears the message's own list of recipients.
      const whisper = { public: [], gm: gms, blind: gms, self: [client.userId] }[mode];
      this.updateSource({ whisper, blind: mode === "blind" });
    }
  };
}
