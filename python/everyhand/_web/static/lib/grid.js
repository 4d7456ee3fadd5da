// A grid of buttons that is one stop for Tab, and is walked with the arrow keys.

import { h } from "./dom.js";

/** `rows` is an array of arrays of buttons. */
export function buttonGrid(label, rows, className = "") {
  const cell = (button) => h("div", { role: "gridcell" }, button);
  const lines = rows.map((row) => h("div", { role: "row" }, row.map(cell)));
  const style = { "--columns": Math.max(...rows.map((row) => row.length)) };
  const attributes = { class: `button-grid ${className}`, role: "grid", "aria-label": label, style };
  const element = h("div", attributes, lines);
  const rove = (to) => rows.flat().forEach((button) => (button.tabIndex = button === to ? 0 : -1));

  rove(rows[0]?.[0]);
  element.addEventListener("focusin", (event) => rove(event.target));
  element.addEventListener("keydown", (event) => {
    const row = rows.findIndex((buttons) => buttons.includes(event.target));
    if (row < 0 || event.altKey || event.metaKey) return;
    const column = rows[row].indexOf(event.target);
    const place = {
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      Home: [event.ctrlKey ? 0 : row, 0],
      End: [event.ctrlKey ? rows.length - 1 : row, Infinity],
    }[event.key];
    if (!place) return;
    event.preventDefault();
    const line = rows[place[0]];
    line?.[Math.min(place[1], line.length - 1)]?.focus();
  });
  return element;
}
