import { el } from "../applications/dom.mjs";
import { icon, iconButton } from "./widgets.mjs";
import { openSettings } from "./windows.mjs";

const DAY = 86_400;

/** @param {string} [theme] `light` or `dark`. By default, the one last chosen. */
export function applyTheme(theme = localStorage.getItem("theme")) {
  document.body.classList.toggle("theme-light", theme === "light");
  document.body.classList.toggle("theme-dark", theme !== "light");
}

function switchTheme() {
  localStorage.setItem("theme", document.body.classList.contains("theme-dark") ? "light" : "dark");
  applyTheme();
}

function drawClock({ game, Hooks }) {
  const clock = el("time", { id: "clock", "data-tooltip-text": "World time" });
  const show = () => {
    const seconds = game.time.worldTime;
    const time = new Date(seconds * 1000).toISOString().slice(11, 19);
    clock.textContent = `Day ${Math.floor(seconds / DAY) + 1}, ${time}`;
  };
  Hooks.on("updateWorldTime", show);
  show();
  const advance = ([label, seconds]) =>
    el("button.quiet", { type: "button", onclick: () => game.time.advance(seconds) }, label);
  const steps = game.user.isGM ? Object.entries({ "+1 min": 60, "+1 hour": 3600 }) : [];
  return el("div.clock", {}, icon("clock"), clock, steps.map(advance));
}

/**
 * @param {import("../core/client.mjs").Client} client
 * @param {HTMLElement[]} [demoControls]
 */
export function drawTopBar(client, demoControls = []) {
  const { user, release, system } = client.game;
  const playerView = new URL(location.href);
  playerView.searchParams.set("user", "player");
  playerView.searchParams.delete("browser");
  document.title = `${user.name} · Boonbane practice table`;
  const about = `A stand-in for Foundry v${release.generation} with ${system.title}`;
  const bar = [
    el("img.logo", { src: "art/logo.svg", alt: "" }),
    el("h1", { "data-tooltip-text": about }, "Boonbane ", el("small", {}, "practice table")),
    ...demoControls,
    drawClock(client),
    user.isGM && el("a.button.quiet", { href: playerView, target: "_blank" }, icon("eye"), "Player’s view"),
    el("span.user", { style: `--user-color: ${user.color}` }, user.name),
    iconButton("button.quiet", "theme", "Switch between light and dark", { onclick: switchTheme }),
    iconButton("button.quiet", "settings", "Settings", { onclick: () => openSettings(client) }),
  ];
  document.getElementById("top-bar").append(...bar.filter(Boolean));
}
