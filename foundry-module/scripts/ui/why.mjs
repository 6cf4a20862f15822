import { why } from "../client.mjs";
import { notify, t } from "../compat.mjs";
import { h, hint } from "./dom.mjs";
import { BaseWindow } from "./window.mjs";

/**
 * @param {string} who
 * @param {string} condition
 */
export function openWhy(who, condition) {
  return why(who, condition).then(
    (answer) => new WhyWindow(answer).show(),
    (error) => notify("warn", error.message),
  );
}

class WhyWindow extends BaseWindow {
  /** @param {import("../types").Why} answer */
  constructor(answer) {
    super({ id: "boonbane-why" });
    this.answer = answer;
  }

  /** @override */
  get title() {
    return this.answer.title;
  }

  /** @override */
  sections() {
    const { now, chains } = this.answer;
    const standing = now.map((sentence) => h("p", {}, sentence));
    const history = chains.map((chain) => {
      const links = chain.map((sentence) => h("li", {}, sentence));
      return h("ol", { class: "boonbane-chain" }, links);
    });
    return [
      h("div", { class: "boonbane-stack" }, standing),
      h(
        "fieldset",
        {},
        h("legend", {}, t("Why.History")),
        history.length > 1 && hint(t("Why.Order")),
        history.length ? history : hint(t("Why.NoHistory")),
      ),
    ];
  }
}
