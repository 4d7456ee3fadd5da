// Random draws that give one outcome, to check that the question means what was intended.

import { latest, post } from "../../lib/api.js";
import { cardRow } from "../../lib/cards.js";
import { button, hint } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";

export function sampleHands() {
  let [asked, seed] = [null, 0];
  const [title, hands] = [h("h3", {}), h("ul", { class: "hands answer" })];
  const more = button("Others", () => ask(seed + 1), { icon: "shuffle", kind: "quiet" });
  const element = h("div", { class: "felt samples", hidden: true }, h("div", { class: "panel-head" }, title, more), hands);
  const asking = latest(element, { error: (message) => fill(hands, h("li", {}, hint(`There are no samples: ${message}.`))), clear() {} });

  function ask(wanted) {
    seed = wanted;
    const part = ({ name, cards }) => h("div", {}, cardRow(cards), name && h("small", {}, name));
    asking.run(
      (signal) => post("odds/samples", { ...asked, seed }, signal),
      (draws) => fill(hands, draws.map((parts) => h("li", {}, parts.map(part)))),
    );
  }

  function show(fields, outcome) {
    [asked, element.hidden] = [fields, false];
    fill(title, "Sample hands: ", h("b", {}, outcome));
    ask(0);
  }

  return { element, show, cancel: asking.cancel };
}
