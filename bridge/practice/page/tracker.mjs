import { el } from "../applications/dom.mjs";
import { arrange, icon, iconButton, oncePerFrame, onWrites, redraw } from "./widgets.mjs";

/** Keeps the pictures that are there already, since a change of value changes only a name. */
function drawEffects(holder, effects) {
  const images = effects.map(({ img, name }, index) => {
    const old = holder.children[index];
    const image = old?.getAttribute("src") === img ? old : el("img.token-effect", { src: img });
    if (image.alt !== name) image.alt = image.dataset.tooltipText = name;
    return image;
  });
  arrange(holder, images);
}

/**
 * The combat tracker.
 * @param {import("../core/client.mjs").Client} client
 */
export function drawTracker(client) {
  const { game, CONFIG, Hooks } = client;
  const [header, list, footer] = [el("header"), el("ol.combat-tracker"), el("nav.combat-controls")];
  document.getElementById("combat").append(header, list, footer);

  async function toggleDefeated(combatant) {
    const active = !combatant.isDefeated;
    await combatant.update({ defeated: active });
    await combatant.actor?.toggleStatusEffect(CONFIG.specialStatusEffects.DEFEATED, {
      active,
      overlay: true,
    });
  }

  function row(combatant) {
    const { id, name, hidden, isDefeated, initiative, combat } = combatant;
    const { isGM } = game.user;
    const states = { active: combat.combatant === combatant, hide: hidden, defeated: isDefeated };
    const classes = Object.keys(states).filter((state) => states[state]);
    const toggle = (action, drawing, label, on, onclick) =>
      iconButton("button.combatant-control", drawing, `${label}: ${name}`, {
        "data-action": action,
        "aria-pressed": String(on),
        onclick,
      });
    const setInitiative = ({ target }) =>
      combat.setInitiative(id, target.value === "" ? null : target.valueAsNumber);
    return el(
      ["li.combatant", ...classes].join("."),
      { "data-combatant-id": id, "data-combat-id": combat.id },
      el("img.token-image", { src: combatant.img, alt: "" }),
      el("button.name", { type: "button", onclick: () => combatant.token?.object?.control() }, name),
      el("span.token-effects"),
      isGM &&
        toggle("toggleHidden", "invisible", "Hide", hidden, () => combatant.update({ hidden: !hidden })),
      isGM && toggle("toggleDefeated", "skull", "Defeated", isDefeated, () => toggleDefeated(combatant)),
      el("input.initiative-input", {
        ...{ type: "number", step: "any", value: initiative, disabled: !isGM },
        ...{ "aria-label": `Initiative: ${name}`, onchange: setInitiative },
      }),
    );
  }

  /** @type {WeakMap<object, {look: string, element: HTMLElement}>} */
  const rows = new WeakMap();

  /** A combatant's row, built again only if it would look different: most writes change few rows. */
  function currentRow(combatant) {
    const { name, img, hidden, isDefeated, initiative, combat } = combatant;
    const actsIn = combat.combatant === combatant && combat.round;
    const look = JSON.stringify([name, img, hidden, isDefeated, initiative, actsIn, game.user.isGM]);
    if (rows.get(combatant)?.look !== look) rows.set(combatant, { look, element: row(combatant) });
    const { element } = rows.get(combatant);
    drawEffects(element.querySelector(".token-effects"), combatant.actor?._icons ?? []);
    return element;
  }

  function controls(combat) {
    const act = (action) => ({ "data-action": action, onclick: () => game.combat[action]() });
    const main = (action, label) =>
      el("button.primary", { type: "button", "aria-label": label, ...act(action) }, label, icon("next"));
    if (!game.user.isGM) return combat.combatant?.isOwner ? [main("nextTurn", "End Turn")] : [];
    if (!combat.started) return [main("startCombat", "Begin Combat")];
    return [
      iconButton("button", "first", "Previous Round", act("previousRound")),
      iconButton("button", "previous", "Previous Turn", act("previousTurn")),
      main("nextTurn", "Next Turn"),
      iconButton("button", "last", "Next Round", act("nextRound")),
    ];
  }

  function heading(combat) {
    const title = combat ? (combat.started ? `Round ${combat.round}` : "Not started") : "No combat";
    if (!game.user.isGM) return [el("h2.encounter-title", {}, title)];
    const { combats } = game.combats;
    const tab = (other, index) =>
      el(
        "button.quiet",
        {
          ...{ type: "button", "data-combat-id": other.id, "aria-label": `Combat ${index + 1}` },
          ...{ "aria-pressed": String(other === combat), onclick: () => other.activate() },
        },
        index + 1,
      );
    const end = { type: "button", "data-action": "endCombat", onclick: () => game.combat.delete() };
    const create = { type: "button", "data-action": "createCombat", onclick: createCombat };
    return [
      el("h2.encounter-title", {}, title),
      ...(combats.length > 1 ? combats.map(tab) : []),
      combat ? el("button.quiet", end, "End Combat") : el("button.quiet", create, "New Combat"),
    ];
  }

  function createCombat() {
    const { scene } = client.canvas;
    const combatants = scene.tokens.map(({ id, actorId, hidden }) => ({
      ...{ tokenId: id, sceneId: scene.id, actorId, hidden },
      initiative: 1 + Math.floor(client.random() * 20),
    }));
    return client.globals.Combat.create({ scene: scene.id, active: true, combatants });
  }

  function draw() {
    const { combat } = game;
    redraw(header, heading(combat));
    const wasActing = list.querySelector(".active");
    arrange(list, combat?.turns.filter(({ visible }) => visible).map(currentRow) ?? []);
    redraw(footer, combat ? controls(combat) : []);
    const acting = list.querySelector(".active");
    if (acting !== wasActing) acting?.scrollIntoView({ block: "nearest" });
  }

  const later = oncePerFrame(draw);
  onWrites(client, ["Combat", "Combatant", "Token", "Actor", "Item", "ActiveEffect"], later);
  Hooks.on("canvasReady", later);
  draw();
}
