// The rule set and its switches.

import { RULE_SETS, SWITCHES } from "../../deck/rule-names.js";
import { session } from "../../deck/session.js";
import { panel, segmented, toggle } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";

export function rules(onchange) {
  const setter = (key) => (value) => {
    if (!session.deck) return;
    session.deck.setRule(key, value);
    onchange();
  };
  const ruleSet = segmented("Rule set", [...RULE_SETS], setter("rules"));
  const switches = [...SWITCHES].map(([key, { label, meaning }]) => ({ key, ...toggle(label, meaning, setter(key)) }));
  const list = h("div", { class: "switches" }, switches.map((each) => each.element));

  function show(deck) {
    ruleSet.set(deck.rules.rules);
    for (const { key, set } of switches) set(deck.rules[key]);
  }

  return { element: panel({ title: "Rules", tools: ruleSet.element, class: "rules" }, list), show };
}
