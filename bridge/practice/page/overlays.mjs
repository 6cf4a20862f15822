/** Notifications and tooltips. As in Foundry, both can hold markup, so callers must escape. */
import { el } from "../applications/dom.mjs";

const NOTIFICATION_MS = 5000;

/** @param {import("../core/client.mjs").Client} client */
export function showNotifications({ Hooks }) {
  const shown = new Map();
  Hooks.on("standin.notification", (notice) => {
    shown.get(notice)?.remove();
    shown.delete(notice);
    if (!notice.active) return;
    const element = el(`li.notification.${notice.type}`, { onclick: notice.remove });
    element.innerHTML = notice.message;
    shown.set(notice, element);
    document.getElementById("notifications").append(element);
    if (!notice.permanent) setTimeout(notice.remove, NOTIFICATION_MS);
  });
}

/** @param {import("../core/client.mjs").Client} client */
export function showTooltips({ game }) {
  const tooltip = document.getElementById("tooltip");
  addEventListener("pointerdown", () => tooltip.toggleAttribute("hidden", true), true);
  addEventListener("pointerover", (event) => {
    const target = event.target.closest("[data-tooltip], [data-tooltip-text]");
    tooltip.hidden = !target;
    if (!target) return;
    const { tooltip: markup, tooltipText } = target.dataset;
    if (markup && !tooltipText) tooltip.innerHTML = game.i18n.localize(markup);
    else tooltip.textContent = tooltipText ?? target.ariaLabel;
    const box = target.getBoundingClientRect();
    const left = box.left + (box.width - tooltip.offsetWidth) / 2;
    const above = box.top - tooltip.offsetHeight - 6;
    tooltip.style.left = `${Math.max(4, Math.min(left, innerWidth - tooltip.offsetWidth - 4))}px`;
    tooltip.style.top = `${above > 0 ? above : box.bottom + 6}px`;
  });
}
