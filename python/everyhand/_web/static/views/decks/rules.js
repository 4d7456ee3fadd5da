// The rule set and its switches.

import { session } from "../../deck/session.js";
import { panel, segmented, toggle } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";

const RULE_SETS = [["balatro", "Balatro"], ["poker", "Poker"], ["short-deck", "Short deck"]];
const SWITCHES = [
  ["four-fingers", "Four Fingers", "Four cards make a flush or a straight"],
  ["shortcut", "Shortcut", "A straight may skip ranks"],
  ["smeared", "Smeared", "Hearts match diamonds, and spades match clubs"],
  ["low-ace", "Low ace", "An ace may start a straight"],
];

export function rules(onchange) {
  const setter = (key) => (value) => {
    if (!session.deck) return;
    session.deck.setRule(key, value);
    onchange();
  };
  const ruleSet = segmented("Rule set", RULE_SETS, setter("rules"));
  const switches = SWITCHES.map(([key, label, meaning]) => ({ key, ...toggle(label, meaning, setter(key)) }));
  const list = h("div", { class: "switches" }, switches.map((each) => each.element));

  function show(deck) {
    ruleSet.set(deck.rules.rules);
    for (const { key, set } of switches) set(deck.rules[key]);
  }

  return { element: panel({ title: "Rules", tools: ruleSet.element, class: "rules" }, list), show };
}
