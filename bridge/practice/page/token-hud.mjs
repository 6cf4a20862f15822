import { el } from "../applications/dom.mjs";
import { Strict } from "../core/strict.mjs";
import { iconButton } from "./widgets.mjs";
import { openSheet } from "./windows.mjs";

/** The buttons around a right-clicked token, with the classes and attributes of Foundry's own. */
export class TokenHUD extends Strict {
  object = null;
  element = null;
  #client;
  #paletteOpen = false;
  #queued = null;

  /** @param {import("../core/client.mjs").Client} client */
  constructor(client) {
    super();
    this.#client = client;
  }

  get rendered() {
    return this.element !== null;
  }

  get document() {
    return this.object?.document;
  }

  get actor() {
    return this.object?.actor;
  }

  bind(token) {
    this.close();
    this.object = token;
    return this.render();
  }

  close() {
    if (this.element) this.#client.Hooks.callAll("closeTokenHUD", this);
    this.element?.remove();
    Object.assign(this, { object: null, element: null });
    this.#paletteOpen = false;
  }

  /** The outer element lasts until the HUD closes, and so do listeners added to it. */
  render() {
    this.#queued ??= Promise.resolve().then(() => {
      this.#queued = null;
      if (!this.object) return this;
      const toggle = (event) => this.#toggleStatus(event);
      this.element ??= el("form.placeable-hud", {
        ...{ id: "token-hud", onclick: toggle, oncontextmenu: toggle },
        onsubmit: (event) => event.preventDefault(),
      });
      const scrolled = this.element.querySelector(".palette")?.scrollTop ?? 0;
      this.element.replaceChildren(...this.#columns());
      if (!this.element.isConnected) document.getElementById("hud").append(this.element);
      this.#client.Hooks.callAll("renderTokenHUD", this, this.element, {}, {});
      this.element.querySelector(".palette").scrollTop = scrolled;
      this.setPosition();
      return this;
    });
    return this.#queued;
  }

  setPosition() {
    if (!this.element) return;
    const frame = document.getElementById("viewport").getBoundingClientRect();
    const { left, top, width, height } = this.object._element.getBoundingClientRect();
    const box = { left: left - frame.left, top: top - frame.top, width, height };
    for (const [name, pixels] of Object.entries(box)) this.element.style[name] = `${pixels}px`;
    // The table cannot be panned, so the palette has to come to where it can be seen.
    const palette = this.element.querySelector(".palette");
    palette.style.translate = "";
    palette.classList.remove("flipped");
    palette.classList.toggle("flipped", palette.getBoundingClientRect().right > innerWidth);
    const { top: upper, bottom } = palette.getBoundingClientRect();
    palette.style.translate = `0 ${Math.max(frame.top + 8 - upper, Math.min(0, innerHeight - 8 - bottom))}px`;
  }

  togglePalette(_name, open = !this.#paletteOpen) {
    this.#paletteOpen = open;
    for (const part of this.element.querySelectorAll("[data-palette=effects]"))
      part.classList.toggle("active", open);
    this.setPosition();
  }

  #columns() {
    const { object: token, actor } = this;
    const { isGM } = this.#client.game.user;
    const button = (action, icon, label, active, onclick, more) =>
      iconButton(`button.control-icon${active ? ".active" : ""}`, icon, label, {
        "data-action": action,
        onclick,
        ...more,
      });
    const target = () => {
      token.setTarget(!token.isTargeted, { releaseOthers: false });
      this.render();
    };
    const palette = { "data-palette": "effects" };
    const { hidden, inCombat } = token.document;
    return [
      el(
        "div.col.left",
        {},
        actor && button("config", "sheet", "Open the sheet", false, () => openSheet(this.#client, actor)),
        button("target", "target", "Target", token.isTargeted, target),
      ),
      el("div.col.middle"),
      el(
        "div.col.right",
        {},
        isGM &&
          button("visibility", "invisible", "Hide from players", hidden, () =>
            token.document.update({ hidden: !hidden }),
          ),
        button(
          "togglePalette",
          "aura",
          "Assign Status Effects",
          this.#paletteOpen,
          () => this.togglePalette("effects"),
          palette,
        ),
        el(`div.palette.status-effects${this.#paletteOpen ? ".active" : ""}`, palette, this.#statuses()),
        isGM &&
          button("combat", "combat", inCombat ? "Leave the combat" : "Join the combat", inCombat, () =>
            this.#toggleCombat(),
          ),
      ),
    ];
  }

  #statuses() {
    const { statusEffects, game } = this.#client;
    const shown = statusEffects.filter(({ hud }) => hud !== false);
    const titled = shown.map((status) => ({ ...status, title: game.i18n.localize(status.name) }));
    titled.sort((a, b) => (a.order ?? 0) - (b.order ?? 0) || a.title.localeCompare(b.title));
    return titled.map((status) =>
      el(`img.effect-control${this.actor?._hasToggled(status) ? ".active" : ""}`, {
        ...{ src: status.img, alt: status.title, draggable: "false" },
        ...{ "data-action": "effect", "data-status-id": status.id, "data-tooltip-text": status.title },
      }),
    );
  }

  #toggleStatus(event) {
    const control = event.target.closest("[data-action=effect]");
    if (!control) return;
    event.preventDefault();
    const options = { active: !control.classList.contains("active"), overlay: event.type === "contextmenu" };
    this.actor?.toggleStatusEffect(control.dataset.statusId, options);
  }

  async #toggleCombat() {
    const { game, globals } = this.#client;
    const { id, actorId, hidden, combatant, parent } = this.document;
    if (combatant) await combatant.delete();
    else {
      const combat = game.combat ?? (await globals.Combat.create({ scene: parent.id, active: true }));
      await combat.createEmbeddedDocuments("Combatant", [
        { tokenId: id, sceneId: parent.id, actorId, hidden },
      ]);
    }
    this.render();
  }
}
