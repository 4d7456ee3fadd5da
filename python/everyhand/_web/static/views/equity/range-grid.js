// The 169 starting hands, to paint with a mouse, a finger or the keyboard.

import { RANKS } from "../../lib/cards.js";
import { fill, h, setStyle, svg } from "../../lib/dom.js";
import { buttonGrid } from "../../lib/grid.js";

const SIDE = RANKS.length;
// A quick drag reports few points, so the line between them is walked in steps of so many pixels.
const STEP = 6;

/** `onpaint(hand, isIn)` is called for each cell, and `onlift()` at the end of a stroke. */
export function rangeGrid(onpaint, onlift) {
  const rows = RANKS.map((_, row) => RANKS.map((_, column) => cellAt(row, column)));
  const cells = rows.flat();
  // While a pointer is down: whether it adds, and where it last was.
  let stroke = null;
  const thumbnail = svg("svg", { class: "thumbnail", viewBox: `0 0 ${SIDE} ${SIDE}`, "aria-hidden": true });
  const grid = buttonGrid("Starting hands. Space adds or removes one, and Shift with an arrow key extends that to the next.", rows);
  const element = h("div", { class: "range-grid", onpointerdown, onpointermove, onlostpointercapture: lift, onclick, onkeydown }, grid);
  const isIn = (cell) => cell.ariaPressed === "true";
  const cellOf = (target) => (cells.includes(target) ? target : null);

  function shade(cell, weight) {
    cell.ariaPressed = weight === 1 ? "true" : weight ? "mixed" : "false";
    setStyle(cell, { "--weight": weight });
  }

  function paint(cell, adds) {
    if (!cell) return;
    shade(cell, Number(adds));
    onpaint(cell.value, adds);
  }

  function onpointerdown({ target, button, pointerId, clientX: x, clientY: y }) {
    if (button || !cellOf(target)) return;
    stroke = { adds: !isIn(target), x, y };
    element.setPointerCapture(pointerId);
    paint(target, stroke.adds);
  }

  function onpointermove({ clientX: x, clientY: y }) {
    if (!stroke) return;
    const steps = Math.ceil(Math.hypot(x - stroke.x, y - stroke.y) / STEP);
    const along = (_, step) => document.elementFromPoint(x + ((stroke.x - x) * step) / steps, y + ((stroke.y - y) * step) / steps);
    for (const target of new Set(Array.from({ length: steps }, along))) paint(cellOf(target), stroke.adds);
    Object.assign(stroke, { x, y });
  }

  function lift() {
    if (!stroke) return;
    stroke = null;
    onlift();
  }

  // Only a click that no pointer made: a key's, or a screen reader's.
  function onclick({ target, detail }) {
    if (detail || !cellOf(target)) return;
    paint(target, !isIn(target));
    onlift();
  }

  // By now the grid has moved the focus. With Shift, the cell that it left spreads to the next.
  function onkeydown({ target, shiftKey, key }) {
    if (!shiftKey || !key.startsWith("Arrow") || document.activeElement === target) return;
    paint(cellOf(document.activeElement), isIn(target));
    onlift();
  }

  function show(weights) {
    for (const cell of cells) shade(cell, weights[cell.value] ?? 0);
    const dot = ({ value }, at) =>
      weights[value] > 0 && svg("rect", { x: at % SIDE, y: Math.floor(at / SIDE), width: 1, height: 1, opacity: weights[value] });
    fill(thumbnail, cells.map(dot));
  }

  return { element, thumbnail, show };
}

/** Pairs lie on the diagonal, and suited hands above it. */
function cellAt(row, column) {
  const suits = row === column ? "" : row < column ? "s" : "o";
  const hand = RANKS[Math.min(row, column)] + RANKS[Math.max(row, column)] + suits;
  return h("button", { type: "button", value: hand, class: suits || "pair", "aria-pressed": false }, hand);
}
