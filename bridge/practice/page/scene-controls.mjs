import { el } from "../applications/dom.mjs";
import { NotModelled, strict } from "../core/strict.mjs";
import { icon } from "./widgets.mjs";

const CORE_TOOLS = { select: "Select tokens", target: "Target tokens" };

/**
 * The token layer's tools, as `ui.controls`.
 * @param {import("../core/client.mjs").Client} client
 */
export function drawSceneControls({ ui, game, Hooks }) {
  const element = document.getElementById("scene-controls");
  let controls;
  let chosen = "select";

  function prepare() {
    const tools = Object.entries(CORE_TOOLS).map(([name, title], order) => [name, { name, title, order }]);
    controls = { tokens: { name: "tokens", title: "Token controls", tools: Object.fromEntries(tools) } };
    Hooks.callAll("getSceneControlButtons", controls);
    if (Object.keys(controls).length > 1) throw new NotModelled("scene controls beyond the token layer's");
  }

  function press(event, tool) {
    if (tool.toggle) tool.active = !tool.active;
    else if (!tool.button) chosen = tool.name;
    tool.onChange?.(event, tool.toggle ? tool.active : true);
    if (!tool.button) draw();
  }

  function button(tool) {
    const kind = tool.toggle ? "toggle" : tool.button ? "button" : "";
    const attributes = {
      ...{ type: "button", "data-action": "tool", "data-tool": tool.name, "data-tooltip": "" },
      class: `control ui-control tool icon ${kind} ${tool.icon ?? ""}`,
      "aria-label": game.i18n.localize(tool.title),
      "aria-pressed": String(tool.toggle ? Boolean(tool.active) : tool.name === chosen),
      onclick: (event) => press(event, tool),
    };
    return el("li", {}, el("button", attributes, tool.name in CORE_TOOLS && icon(tool.name)));
  }

  function draw() {
    const tools = Object.values(controls.tokens.tools).filter(({ visible }) => visible !== false);
    const buttons = tools.sort((a, b) => a.order - b.order).map(button);
    element.replaceChildren(el("menu", { id: "scene-controls-tools" }, buttons));
    Hooks.callAll("renderSceneControls", ui.controls, element, {}, {});
  }

  ui.controls = strict("ui.controls", {
    element,
    rendered: true,
    get controls() {
      return controls;
    },
    get tool() {
      return controls.tokens.tools[chosen];
    },
    /** Without `reset`, the tools are drawn again as they were, and no module is asked. */
    async render({ reset = false } = {}) {
      await null;
      if (reset) prepare();
      draw();
    },
  });
  prepare();
  draw();
}
