/** pf2e's token HUD: canvas/status-effects.ts at bbc6240. */
import { el } from "../../applications/dom.mjs";
import { CONDITIONS } from "./conditions.mjs";

/** A click raises a condition. A right-click lowers it, or with Ctrl removes it. */
function press(client, actor, slug, { type, ctrlKey }) {
  if (!CONDITIONS.has(slug)) return type === "click" && actor.toggleStatusEffect(slug, { overlay: true });
  const stored = actor.conditions.bySlug(slug, { temporary: false }).sort((a, b) => b.active - a.active);
  const step = type === "click" ? 1 : -1;
  const remove = (items) =>
    actor.deleteEmbeddedDocuments(
      "Item",
      items.map(({ id }) => id),
    );
  if (step < 0 && ctrlKey) return remove(stored);
  if (stored[0]?.value)
    return client.game.pf2e.ConditionManager.updateConditionValue(
      stored[0].id,
      actor,
      stored[0].value + step,
    );
  return step > 0 ? actor.increaseCondition(slug) : remove(stored.filter(({ active }) => active));
}

/** Each status becomes a link with its own listeners, which reach every selected token. */
export function takeOverHUD(client, element) {
  for (const image of element.querySelectorAll(".effect-control")) {
    const slug = image.dataset.statusId;
    const listener = (event) => {
      event.preventDefault();
      event.stopPropagation();
      for (const actor of new Set(client.canvas.tokens.controlled.flatMap((token) => token.actor ?? [])))
        press(client, actor, slug, event);
    };
    const attributes = { class: image.className, "data-status-id": slug, "data-tooltip-text": image.alt };
    const drawing = el("img", { src: image.src, alt: image.alt, width: 26 });
    image.replaceWith(el("a", { ...attributes, onclick: listener, oncontextmenu: listener }, drawing));
  }
}
