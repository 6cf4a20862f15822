import { el } from "../applications/dom.mjs";

/** One of the drawings in `icons/svg`, in the colour of the text around it. */
export function icon(name) {
  const url = new URL(`../icons/svg/${name}.svg`, import.meta.url);
  return el("i.drawn-icon", { style: `mask-image: url("${url}")`, "aria-hidden": "true" });
}

/** A button that shows only an icon, and its label as a tooltip. */
export function iconButton(selector, name, label, attributes) {
  const labels = { type: "button", "aria-label": label, "data-tooltip-text": label };
  return el(selector, { ...labels, ...attributes }, icon(name));
}

/** Listen to the creation, update and deletion of some kinds of document. */
export function onWrites({ Hooks }, types, listener) {
  for (const type of types)
    for (const action of ["create", "update", "delete"]) Hooks.on(action + type, listener);
}

/** `draw`, put off until the next frame and run once however often it is asked for. */
export function oncePerFrame(draw) {
  let frame = 0;
  return () => {
    if (frame) return;
    frame = requestAnimationFrame(() => {
      frame = 0;
      draw();
    });
  };
}

/**
 * Replace an element's children only if they would look different, so that a redraw
 * between a press and its release does not swallow the click.
 */
export function redraw(element, ...children) {
  const fresh = el("div", {}, ...children);
  if (fresh.innerHTML !== element.innerHTML) arrange(element, [...fresh.childNodes]);
}

/** Make these an element's children, leaving alone those that are in their place already. */
export function arrange(element, children) {
  const label = element.contains(document.activeElement) && document.activeElement.ariaLabel;
  const wanted = new Set(children);
  for (const child of [...element.childNodes]) if (!wanted.has(child)) child.remove();
  let next = element.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else element.insertBefore(child, next);
  }
  if (label && !element.contains(document.activeElement))
    element.querySelector(`[aria-label="${CSS.escape(label)}"]`)?.focus();
}
