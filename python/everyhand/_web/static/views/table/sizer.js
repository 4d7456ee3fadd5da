// The size of a bet or a raise: a slider, shares of the pot, and a box to type in.

import { button, slider } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { integer } from "../../lib/format.js";

// A share is of the pot as it will be after the call.
const PRESETS = [["Min", 0], ["½ pot", 1 / 2], ["¾ pot", 3 / 4], ["Pot", 1], ["Max", Infinity]];

/** `ondone` is called on Enter in the box. */
export function betSizer(onchange, ondone) {
  let [turn, total] = [null, 0];
  const legal = (chips) => Math.min(Math.max(Math.round(chips), turn.raises[0]), turn.raises[1]);
  const sized = (share) => legal(turn.highest + share * (turn.pot + turn.call));
  const bar = slider("Bet size", {}, choose, integer);
  const typed = h("input", {
    type: "number",
    inputmode: "numeric",
    "aria-label": "Bet size in chips",
    oninput: () => choose(typed.valueAsNumber || 0, typed.value),
    onkeyup: (event) => event.key === "Enter" && ondone(),
    onblur: () => turn && choose(total),
  });
  const presets = PRESETS.map(([label, share]) => button(label, () => choose(sized(share))));
  const box = h("div", { class: "field" }, typed);
  const element = h("fieldset", { class: "sizer" }, h("div", { class: "shares" }, presets), bar.element, box);

  /** What is being typed stays as it is, although it may not yet be a legal size. */
  function choose(chips, text) {
    total = legal(chips);
    const [min, max] = turn.raises;
    bar.set(total, { min, max });
    if (text === undefined) Object.assign(typed, { min, max, value: total });
    const chosen = PRESETS.findIndex(([, share]) => sized(share) === total);
    presets.forEach((preset, index) => (preset.ariaPressed = total === max ? index === PRESETS.length - 1 : index === chosen));
    onchange();
  }

  function offer(newTurn) {
    turn = newTurn?.raises ? newTurn : null;
    element.disabled = !turn;
    if (turn) return choose(0);
    bar.set(0, { min: 0, max: 1 });
    typed.value = "";
    for (const preset of presets) preset.ariaPressed = false;
  }

  return { element, offer, total: () => total };
}
