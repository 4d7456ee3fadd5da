// The move in large type, with the chance of beating the blind, and the next best to try.

import { cardBack } from "../../lib/cards.js";
import { announcer, hint } from "../../lib/controls.js";
import { fill, h, uniqueId } from "../../lib/dom.js";
import { counted, integer } from "../../lib/format.js";
import { kindTag } from "../../lib/results.js";
import { balatroRow, listedName, spelledOut } from "./faces.js";

export function moveList(onchoose, controls) {
  const name = uniqueId();
  const lead = h("div", { class: "verdict" });
  const list = h("div", { class: "move-list", role: "radiogroup", "aria-label": "Moves, best first" });
  const notes = h("div", { class: "remarks" });
  const spoken = announcer();

  function entry(move, at, run) {
    const cards = move.places.map((place) => run.hand[place]);
    const label = `${at + 1}. ${inWords(move, run)}: ${move.chance}${move.exact ? "" : `, an estimate${move.interval ? `, ${move.interval}` : ""}`}${move.gains ? `; ${move.gains}` : ""}`;
    const row = balatroRow(cards);
    row.append(...Array.from({ length: move.face_down }, cardBack));
    const what = move.play ? `${move.play.title}, ${move.play.score}` : move.next_score && `next hand ~${move.next_score}`;
    const tie = at > 0 && move.tied && (!move.games && move.worth_exact !== false ? "as good" : "too close to tell");
    const gains = move.gains === move.worth ? move.gains : `${move.gains} · worth ${move.worth}`;
    return h(
      "label",
      { class: `move-choice ${move.action}` },
      h("input", { type: "radio", name, checked: at === 0, "aria-label": label, onchange: () => onchoose(move) }),
      row,
      h("span", { class: "what" }, h("b", {}, verb(move)), h("small", {}, what)),
      h("span", { class: "chance" }, h("b", {}, move.chance), h("small", {}, move.exact ? "exact" : move.interval)),
      h("small", { class: "gains" }, [gains, tie].filter(Boolean).join(" · ")),
    );
  }

  function show({ moves, notes: remarks }, run) {
    const [best] = moves;
    const outlook = best.probability >= 0.8 ? "" : best.probability >= 0.4 ? "doubtful" : "unlikely";
    const figure = h("div", { class: "headline" }, h("p", { class: `hero ${outlook}` }, best.chance), h("h4", {}, "to beat the blind ", kindTag(best.exact)));
    fill(lead, h("h3", { class: best.action }, heading(best)), best.action && h("p", { class: "named" }, namedCards(best, run)), figure, best.gains && winnings(best), hint(certainty(best)));
    fill(list, moves.some(({ action }) => action) && moves.map((move, at) => entry(move, at, run)));
    const first = !best.action && best.next_score && `The best play of the first hand averages about ${best.next_score}.`;
    fill(notes, [first, ...remarks].filter(Boolean).map((note) => hint(spelledOut(note))));
    onchoose(best);
    spoken.say(`${best.action ? inWords(best, run) : "Before the deal"}. ${best.chance} to beat the blind${best.exact ? "" : ", an estimate"}.`);
  }

  function replace(...parts) {
    fill(lead, parts);
    fill(list);
    fill(notes);
  }

  return {
    element: [lead, controls, list, notes, spoken.element],
    show,
    wait: (play) => replace(h("h3", { class: "thinking" }, "Weighing the moves…"), play && hint(`The best play now is ${play.title}, for ${play.score}.`)),
    giveUp: (play) => replace(play && [h("h3", { class: "play" }, `The best play is ${play.title}`), hint(`It scores ${play.score}. Discards were not weighed.`)]),
  };
}

function verb({ action, consumable }) {
  return { play: "Play", discard: "Discard", use: `Use ${consumable}` }[action] ?? "Use nothing";
}

function heading(move) {
  const { action, places, face_down: hidden, play } = move;
  if (!action) return "Before the deal";
  if (play) return `Play ${play.title} for ${play.score}`;
  if (move.consumable === "Death") return "Use Death to turn card 1 into card 2";
  if (action === "use") return places.length ? `${verb(move)} on ${counted(places.length, "card")}` : verb(move);
  return `${verb(move)} ${counted(places.length + hidden, "card")}`;
}

function winnings({ gains, hands_left: hands }) {
  const lead = /^~?0$/.test(hands) ? "A win brings " : `A win leaves ${hands} ${/^~?1$/.test(hands) ? "hand" : "hands"}: `;
  return h("p", { class: "winnings" }, lead, h("b", {}, gains), ".");
}

function certainty({ exact, interval, games, left_out: leftOut }) {
  if (leftOut) return "This leaves out part of the run, so the true chance could be anything.";
  if (exact) return "If you follow the advice from here on.";
  return `If you follow the advice: 95% interval ${interval}${games ? `, from ${integer(games)} simulated games` : ""}.`;
}

function namedCards({ places, face_down: hidden }, run) {
  return [...places.map((at) => listedName(run.hand[at])), ...(hidden ? [counted(hidden, "face-down card")] : [])].join(", ");
}

function inWords(move, run) {
  const cards = namedCards(move, run);
  return [verb(move), move.action === "use" && cards && "on", cards].filter(Boolean).join(" ");
}
