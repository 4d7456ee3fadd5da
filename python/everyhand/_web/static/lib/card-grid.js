// Every rank of every suit, as cards to press.

import { card, cardName, RANKS, SUITS } from "./cards.js";
import { h, setStyle } from "./dom.js";
import { buttonGrid } from "./grid.js";

/**
 * `onpick(printed)` is called on a press. `paint(look)` asks `look(printed)` how each card should be:
 * { absent, pressed, disabled, wild, badge, note }, all optional; `note` ends its spoken name.
 */
export function cardGrid(label, onpick, suits = SUITS) {
  return faceGrid(label, onpick, suits.map((suit) => RANKS.map((rank) => rank + suit)));
}

/** The same for any rows of cards or faces. */
export function faceGrid(label, onpick, faces) {
  const rows = faces.map((row) => row.map((face) => cardButton(face, onpick)));
  const element = buttonGrid(label, rows, "card-grid");
  // A long row wraps into equal lines, and a short one leaves room, so that cards keep their size.
  const across = (least, most) => Math.max(least, Math.ceil(faces[0].length / Math.ceil(faces[0].length / most)));
  setStyle(element, { "--columns": across(13, 15), "--narrow-columns": across(6, 7) });
  return { element, paint: (look) => rows.flat().forEach((button) => paintButton(button, look(button.value))) };
}

export function cardButton(face, onpick) {
  const printed = face.printed ?? face;
  const onclick = () => button.ariaDisabled !== "true" && onpick(printed);
  const button = h(
    "button",
    { type: "button", class: "card-button", value: printed, "aria-label": cardName(face), onclick },
    card(face, { compact: true }),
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
  button.title = button.ariaLabel = [face.ariaLabel, note].filter(Boolean).join(", ");
}
