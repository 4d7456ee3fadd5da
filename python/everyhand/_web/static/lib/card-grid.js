// Every rank of every suit, as cards to press.

import { card, cardName, RANKS, SUITS } from "./cards.js";
import { h } from "./dom.js";
import { buttonGrid } from "./grid.js";

/**
 * `onpick(printed)` is called on a press. `paint(look)` asks `look(printed)` how each card should be:
 * { absent, pressed, disabled, wild, badge, note }, all optional; `note` ends its spoken name.
 */
export function cardGrid(label, onpick, suits = SUITS) {
  const rows = suits.map((suit) => RANKS.map((rank) => cardButton(rank + suit, onpick)));
  return {
    element: buttonGrid(label, rows, "card-grid"),
    paint: (look) => rows.flat().forEach((button) => paintButton(button, look(button.value))),
  };
}

export function cardButton(printed, onpick) {
  const onclick = () => button.ariaDisabled !== "true" && onpick(printed);
  const button = h(
    "button",
    { type: "button", class: "card-button", value: printed, "aria-label": cardName(printed), onclick },
    card(printed, { compact: true }),
    h("span", { class: "badge" }),
  );
  return button;
}

export function paintButton(button, { absent, pressed, disabled, wild, badge, note } = {}) {
  const [face, corner] = button.children;
  button.classList.toggle("absent", Boolean(absent));
  face.classList.toggle("wild", Boolean(wild));
  corner.textContent = badge ?? "";
  button.ariaPressed = pressed ?? null;
  button.ariaDisabled = Boolean(disabled);
  button.title = button.ariaLabel = [cardName(button.value), note].filter(Boolean).join(", ");
}
