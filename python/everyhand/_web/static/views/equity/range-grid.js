// The 169 starting hands, to paint with a mouse, a finger or the keyboard.

import { fill, h, setStyle, svg } from "../../lib/dom.js";
import { buttonGrid } from "../../lib/grid.js";

const SIDE = 13;
// A quick drag reports few points, so the line between them is walked in steps of so many pixels.
const STEP = 6;

/** `onpaint(hand, isIn)` hears of each cell, and `onlift()` of the end of a stroke. */
export function rangeGrid(onpaint, onlift) {
  let cells;
  // While a pointer is down: whether it adds, and where it last was.
  let stroke = null;
  const thumbnail = svg("svg", { class: "thumbnail", viewBox: `0 0 ${SIDE} ${SIDE}`, "aria-hidden": true });
  const element = h("div", { class: "range-grid", onpointerdown, onpointermove, onlostpointercapture: lift, onclick, onkeydown });
  const isIn = (cell) => cell.ariaPressed === "true";
  const cellOf = (target) => (cells?.includes(target) ? target : null);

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

  function layOut(hands) {
    cells = hands.map((hand) => h("button", { type: "button", value: hand, class: hand[2] ?? "pair" }, hand));
    const rows = Array.from({ length: SIDE }, (_, row) => cells.slice(row * SIDE, (row + 1) * SIDE));
    fill(element, buttonGrid("Starting hands. Space adds or removes one, and Shift with an arrow paints on.", rows));
  }

  /** `weights` has each hand's, row by row. */
  function show(weights) {
    if (!cells) layOut(weights.map(([hand]) => hand));
    weights.forEach(([, weight], at) => shade(cells[at], weight));
    const dot = ([, opacity], at) => opacity > 0 && svg("rect", { x: at % SIDE, y: Math.floor(at / SIDE), width: 1, height: 1, opacity });
    fill(thumbnail, weights.map(dot));
  }

  return { element, thumbnail, show };
}
