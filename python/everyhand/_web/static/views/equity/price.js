// Pot odds: the equity that a call needs, beside the equity that the first player has.

import { announcer, hint, textField } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { capitalized } from "../../lib/format.js";
import { gauge, headline } from "../../lib/results.js";
import { chance, interval, percent } from "../../lib/chances.js";

export function potOdds(spot, onchange) {
  function field(label, key) {
    const change = (text) => {
      spot[key] = text;
      onchange();
    };
    return textField(label, change, { inputmode: "decimal" });
  }
  const [pot, call] = [field("Pot, with the bet", "pot"), field("To call", "call")];
  const [result, spoken] = [h("div", { class: "stack" }), announcer()];

  function showFields() {
    pot.set(spot.pot);
    call.set(spot.call);
  }

  /** `answer` is blank while an amount is. */
  function show(answer) {
    if (!answer) return fill(result, hint("Type both amounts to see whether a call pays."));
    const { verdict, needed, equity, exact } = answer;
    const comparison = `You have ${chance(answer)} and need ${percent(needed)}`;
    const doubt = exact ? "" : ` Your equity is an estimate: ${interval(answer)} at 95%.`;
    result.dataset.verdict = verdict;
    fill(result, headline(capitalized(verdict), comparison, reason(answer), doubt), gauge(equity, needed));
    spoken.say(`${capitalized(verdict)}. ${comparison}.${doubt}`);
  }

  return {
    fields: h("div", { class: "amounts" }, pot.element, call.element),
    element: h("div", { class: "answer" }, result, spoken.element),
    showFields,
    show,
  };
}

function reason({ verdict, gain, exact }) {
  if (verdict === "check") return "There is nothing to call.";
  if (verdict === "too close") return "The equity needed lies inside the estimate's interval.";
  const amount = Math.abs(gain).toLocaleString("en-US", { maximumSignificantDigits: 3 });
  return `On average a call ${verdict === "call" ? "wins" : "loses"} ${exact ? "" : "about "}${amount}, if no more betting follows.`;
}
