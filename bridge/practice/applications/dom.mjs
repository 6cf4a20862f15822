/**
 * Build an element. Children that are strings stay text.
 * @param {string} selector A tag and its classes, as in `button.tool`.
 * @param {Record<string, unknown>} [attributes] Functions named `on...` become listeners.
 * @returns {HTMLElement}
 */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== undefined && value !== null) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

/**
 * Follow a pointer from where it went down until it is let go.
 * @param {PointerEvent} start
 * @param {(dx: number, dy: number) => void} onMove
 * @param {(dx: number, dy: number) => void} [onEnd]
 */
export function drag(start, onMove, onEnd) {
  const listening = new AbortController();
  const { signal } = listening;
  const offset = (event) => [event.clientX - start.clientX, event.clientY - start.clientY];
  const finish = (event) => {
    listening.abort();
    onEnd?.(...(event.type === "pointerup" ? offset(event) : [0, 0]));
  };
  addEventListener("pointermove", (event) => onMove(...offset(event)), { signal });
  addEventListener("pointerup", finish, { signal });
  addEventListener("pointercancel", finish, { signal });
}
