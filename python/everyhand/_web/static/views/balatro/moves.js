// The move in large type, with the chance of beating the blind, and the next best to try.

import { cardBack } from "../../lib/cards.js";
import { announcer, hint } from "../../lib/controls.js";
import { fill, h, uniqueId } from "../../lib/dom.js";
import { counted, integer } from "../../lib/format.js";
import { kindTag } from "../../lib/results.js";
import { balatroRow, fullName } from "./faces.js";

export function moveList(onchoose) {
  const name = uniqueId();
  const lead = h("div", { class: "verdict" });
  const list = h("div", { class: "move-list", role: "radiogroup", "aria-label": "Moves, best first" });
  const notes = h("div", { class: "remarks" });
  const spoken = announcer();

  function entry(move, at, run) {
    const cards = move.places.map((place) => run.hand[place]);
    const label = `${at + 1}. ${inWords(move, run)}: ${move.chance}${move.exact ? "" : `, an estimate${move.interval ? `, ${move.interval}` : ""}`}`;
    const row = balatroRow(cards);
    row.append(...Array.from({ length: move.face_down }, cardBack));
    const what = move.play ? `${move.play.title}, ${move.play.score}` : move.next_score && `next hand ~${move.next_score}`;
    const tie = at > 0 && move.tied && (!move.games ? "as good" : "too close to tell");
    return h(
      "label",
      { class: `move-choice ${move.action}` },
      h("input", { type: "radio", name, checked: at === 0, "aria-label": label, onchange: () => onchoose(move) }),
      row,
      h("span", { class: "what" }, h("b", {}, move.action === "play" ? "Play" : "Discard"), h("small", {}, what)),
      h("span", { class: "chance" }, h("b", {}, move.chance), h("small", {}, tie || move.interval)),
    );
  }

  function show({ moves, notes: remarks }, run) {
    const [best] = moves;
    const outlook = best.probability >= 0.8 ? "" : best.probability >= 0.4 ? "doubtful" : "unlikely";
    const figure = h("div", { class: "headline" }, h("p", { class: `hero ${outlook}` }, best.chance), h("h4", {}, "to beat the blind ", kindTag(best.exact)));
    fill(lead, h("h3", { class: best.action }, heading(best)), figure, hint(certainty(best)));
    fill(list, best.action && moves.map((move, at) => entry(move, at, run)));
    const first = !best.action && best.next_score && `The best play of the first hand averages about ${best.next_score}.`;
    fill(notes, [first, ...remarks].filter(Boolean).map((note) => hint(note)));
    onchoose(best);
    spoken.say(`${best.action ? inWords(best, run) : "Before the deal"}. ${best.chance} to beat the blind${best.exact ? "" : ", an estimate"}.`);
  }

  function replace(...parts) {
    fill(lead, parts);
    fill(list);
    fill(notes);
  }

  return {
    element: [lead, list, notes, spoken.element],
    show,
    wait: (play) => replace(h("h3", { class: "thinking" }, "Weighing the moves…"), play && hint(`The best play now is ${play.title}, for ${play.score}.`)),
    giveUp: (play) => replace(play && [h("h3", { class: "play" }, `The best play is ${play.title}`), hint(`It scores ${play.score}. Discards were not weighed.`)]),
  };
}

function heading({ action, places, face_down: hidden, play }) {
  if (!action) return "Before the deal";
  if (play) return `Play ${play.title} for ${play.score}`;
  return `${action === "play" ? "Play" : "Discard"} ${counted(places.length + hidden, "card")}`;
}

function certainty({ exact, interval, games, left_out: leftOut }) {
  if (leftOut) return "This leaves out part of the run, so the true chance could be anything.";
  if (exact) return "With perfect play from here on.";
  return `95% interval ${interval}, from ${integer(games)} simulated games. Perfect play wins at least as often.`;
}

function inWords({ action, places, face_down: hidden }, run) {
  const cards = [...places.map((at) => fullName(run.hand[at])), ...(hidden ? [counted(hidden, "face-down card")] : [])];
  return `${action === "play" ? "Play" : "Discard"} ${cards.join("; ")}`;
}
