// Picks the deck to start from.

import { SWITCHES } from "../../deck/rule-names.js";
import { session } from "../../deck/session.js";
import { button, select, textField } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";

const PRESETS = [
  ["standard", "Standard"],
  ["checkered", "Checkered: spades and hearts"],
  ["abandoned", "Abandoned: no face cards"],
  ["erratic", "Erratic: random cards"],
  ["short", "Short: 6 to ace"],
  ["piquet", "Piquet: 7 to ace"],
  ["euchre", "Euchre: 9 to ace"],
  ["pinochle", "Pinochle: 9 to ace, twice"],
];

export function presets(load) {
  const menu = select("Start from", PRESETS, (deck) => deck && start({ deck }));
  const seed = textField("Seed", (text) => text.trim() && erratic(text.trim()), { inputmode: "numeric" });
  const roll = () => erratic(`${Math.floor(Math.random() * 1e6)}`);
  const another = button(null, roll, { icon: "shuffle", "aria-label": "Another seed", title: "Another seed" });
  const seeding = h("div", { class: "seeding", hidden: true }, seed.element, another);

  // The switches stay, so that decks can be compared under one set of jokers.
  function start(source) {
    const switches = [...SWITCHES.keys()].map((key) => [key, session.deck?.fields[key]]);
    load({ ...source, ...Object.fromEntries(switches) });
  }

  function erratic(number) {
    start({ deck: "erratic", "deck-seed": number });
  }

  function show(deck) {
    const { deck: name, "deck-seed": number = "0" } = deck.fields;
    if (PRESETS.some(([preset]) => preset === name)) menu.set(name, PRESETS);
    else menu.set("", [["", deck.name], ...PRESETS]);
    seeding.hidden = name !== "erratic";
    if (!seed.element.contains(document.activeElement)) seed.set(number);
  }

  return { element: h("div", { class: "presets" }, menu.element, seeding), show };
}
