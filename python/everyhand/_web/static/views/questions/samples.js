// Random draws that give one outcome, to check that the question means what was intended.

import { latest, post } from "../../lib/api.js";
import { card } from "../../lib/cards.js";
import { button, hint } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";

export function sampleHands() {
  let [asked, outcome, seed] = [null, null, 0];
  const [title, hands] = [h("h3", {}, "Sample hands"), h("ul", { class: "hands answer" })];
  const more = button("Others", () => ask(seed + 1), { icon: "shuffle", kind: "quiet" });
  const element = h("div", { class: "felt samples", hidden: true }, h("div", { class: "panel-head" }, title, more), hands);
  const asking = latest(element, { error: (message) => draw(h("li", {}, hint(`There are no samples: ${message}.`))), clear() {} });

  /** The title changes with the hands, so that it never names an outcome that they do not have. */
  function draw(items) {
    fill(title, "Sample hands: ", h("b", {}, outcome));
    fill(hands, items);
  }

  function ask(wanted) {
    seed = wanted;
    asking.run(
      (signal) => post("odds/samples", { ...asked, seed }, signal),
      (draws) => draw(draws.length ? draws.map((parts) => h("li", {}, parts.map(part))) : h("li", {}, hint("None came up."))),
    );
  }

  function show(fields, inWords) {
    [asked, outcome, element.hidden] = [fields, inWords, false];
    ask(0);
  }

  return { element, show, cancel: asking.cancel };
}

function part({ name, cards, details }) {
  const captioned = (face, at) => h("figure", {}, card(face, { compact: true }), h("figcaption", {}, details[at].map((text) => h("span", {}, text))));
  return h("div", {}, h("div", { class: "card-row" }, cards.map(captioned)), name && h("small", {}, name));
}
