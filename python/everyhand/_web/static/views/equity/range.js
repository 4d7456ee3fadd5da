// Edits a range as a grid, a slider and text. The server keeps the three in step.

import { latest, post } from "../../lib/api.js";
import { button, hint, notice, slider, textField } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { counted } from "../../lib/format.js";
import { percent } from "../../lib/chances.js";
import { rangeGrid } from "./range-grid.js";

const TOP = /^\d+%$/;

export function rangeInWords(text) {
  return TOP.test(text) ? `The top ${text} of hands` : text.replaceAll(/,\s*/g, ", ") || "An empty range";
}

/** `onchange(text, isMisread)` is called with each text once the server has read it. */
export function rangeEditor(first, onchange) {
  // The last text that was understood or is being read, and the strokes that it still lacks.
  let [understood, base] = ["", first];
  const strokes = new Map();
  const grid = rangeGrid(paint, () => read(base));
  const text = textField("As text", type, { placeholder: "QQ+, AKs, A5s-A2s, KQo:0.5", autocapitalize: "off" });
  const top = slider("Take the top", { min: 0, max: 100 }, (share) => write(share ? `${share}%` : ""), (share) => `${share}%`);
  const [problem, size, notes] = [notice(), h("p", { class: "hint size" }), h("div", { class: "hint notes" })];
  const input = text.element.querySelector("input");
  const element = h(
    "div",
    { class: "range" },
    hint("Drag to add or remove hands: s is suited, o is offsuit."),
    grid.element,
    h("div", { class: "range-tools" }, top.element, button("Clear", () => write(""), { "aria-label": "Clear the range" }), size),
    h("div", { class: "range-text" }, text.element, problem.element, notes),
  );
  const reading = latest(element, problem);

  function paint(hand, isIn) {
    reading.cancel();
    strokes.set(hand, isIn);
  }

  function type(typed) {
    strokes.clear();
    read((base = typed));
  }

  function write(written) {
    text.set(written);
    type(written);
  }

  function read(range) {
    const painted = (side) => [...strokes].flatMap(([hand, isIn]) => (isIn === side ? hand : [])).join();
    async function ask(signal) {
      try {
        return await post("equity/range", { range, add: painted(true), remove: painted(false) }, signal);
      } catch (error) {
        if (!signal.aborted) refused(range);
        throw error;
      }
    }
    reading.run(ask, show);
  }

  function refused(range) {
    base = understood;
    input.ariaInvalid = "true";
    fill(notes);
    onchange(range, true);
  }

  function show(answer) {
    if (strokes.size) text.set(answer.text);
    strokes.clear();
    base = understood = answer.text;
    input.ariaInvalid = null;
    grid.show(answer.grid);
    top.set(TOP.test(answer.text) ? parseInt(answer.text) : Math.round(100 * answer.share));
    size.textContent = `${counted(answer.combos, "combination")}, ${percent(answer.share)} of all hands.`;
    fill(notes, answer.notes.map((note) => h("p", {}, note)));
    onchange(answer.text, false);
  }

  top.set(0);
  write(first);
  return { element, thumbnail: grid.thumbnail, cancel: reading.cancel };
}
