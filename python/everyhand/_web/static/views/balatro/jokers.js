// The row of jokers. One is moved by dragging it, or by Shift with an arrow.

import { fill, h, setStyle } from "../../lib/dom.js";
import { buttonGrid } from "../../lib/grid.js";

// A press that moves less is not a drag.
const SLACK_PX = 6;

/** As the option `joker` takes them. */
export function typedJokers(jokers) {
  const typed = ({ name, given, edition, debuffed }) => [given ? `${name}=${given}` : name, edition, debuffed && "debuffed"].filter(Boolean).join(":");
  return jokers.map(typed).join();
}

export function jokerRow(onpress, onmove) {
  let tiles = [];
  let drawn = null;
  const element = h("div", { class: "joker-row", tabindex: -1 });

  function tile({ modded, title, label, edition, debuffed }, at) {
    const remarks = [edition, debuffed && "debuffed", modded && "modded"].filter(Boolean);
    const attributes = {
      type: "button",
      class: ["joker-tile", ...remarks.map((word) => `is-${word}`)].join(" "),
      "aria-label": [title, label, ...remarks].filter(Boolean).join(", "),
      "aria-keyshortcuts": "Shift+ArrowLeft Shift+ArrowRight",
      onkeydown: (event) => moveByKey(event, at),
    };
    const button = h("button", attributes, h("b", {}, title), label && h("span", {}, label), remarks.length > 0 && h("small", {}, remarks.at(-1)));
    makeDraggable(button, at);
    return button;
  }

  function moveByKey(event, at) {
    const step = event.shiftKey && { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    event.stopPropagation();
    onmove(at, at + step);
    focus(Math.max(0, at + step));
  }

  // Pointer events, since a phone has no drag and drop.
  function makeDraggable(button, at) {
    let [start, target] = [null, null];
    function aimAt(place) {
      target = place;
      tiles.forEach((each, other) => (each.dataset.drop = other !== place || other === at ? "" : other < at ? "before" : "after"));
      button.classList.toggle("dragged", place !== null);
    }
    button.addEventListener("pointerdown", (event) => {
      start = event.button ? null : event;
      button.setPointerCapture(event.pointerId);
    });
    button.addEventListener("pointermove", ({ clientX, clientY }) => {
      if (!start) return;
      const [x, y] = [clientX - start.clientX, clientY - start.clientY];
      if (target === null && Math.hypot(x, y) < SLACK_PX) return;
      setStyle(button, { "--x": `${x}px`, "--y": `${y}px` });
      aimAt(nearest(clientX, clientY));
    });
    button.addEventListener("pointerup", () => {
      const [wasPressed, to] = [start, target];
      start = null;
      aimAt(null);
      if (wasPressed) to === null ? onpress(at) : onmove(at, to);
    });
    button.addEventListener("pointercancel", () => aimAt((start = null)));
    // Only a press by the keyboard has no clicks to count.
    button.addEventListener("click", ({ detail }) => detail || onpress(at));
  }

  function nearest(x, y) {
    const distances = tiles.map(({ parentElement }) => {
      const { left, top, width, height } = parentElement.getBoundingClientRect();
      return Math.hypot(left + width / 2 - x, top + height / 2 - y);
    });
    return distances.indexOf(Math.min(...distances));
  }

  function show(jokers, open) {
    const key = JSON.stringify(jokers.map(({ title, label, edition, debuffed }) => [title, label, edition, debuffed]));
    if (key !== drawn) {
      const focused = tiles.indexOf(document.activeElement);
      [drawn, tiles] = [key, jokers.map(tile)];
      fill(element, tiles.length ? buttonGrid("Jokers, left to right", [tiles]) : h("p", { class: "no-jokers" }, "No jokers"));
      if (focused >= 0) focus(focused);
    }
    tiles.forEach((each, at) => (each.ariaExpanded = at === open));
  }

  function focus(at) {
    (tiles[Math.min(at, tiles.length - 1)] ?? element).focus();
  }

  return { element, show, focus };
}
