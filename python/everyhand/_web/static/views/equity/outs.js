// The cards that change how the first player stands, and the odds that one comes.

import { cardRow } from "../../lib/cards.js";
import { hint } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { capitalized, counted } from "../../lib/format.js";
import { headline } from "../../lib/results.js";
import { percent } from "../../lib/chances.js";

const EFFECTS = { tied: "You tie", behind: "You fall behind" };
const FLOPS = {
  set: "Three of a kind or better",
  overcard: "A card higher than your pair",
  pair_either: "One of your cards pairs",
  pair_both: "Both of your cards pair",
  flush_draw: "Four to a flush",
  own_flush: "A flush",
  straight_draw: "A straight draw that two ranks fill",
  straight: "A straight",
};

export function outsList() {
  const element = h("div", { class: "answer stack" }, hint("Outs are the cards that would give you the lead."));

  /** `answer` is false if the first player has no cards. */
  function show(answer, boardSize) {
    if (!answer) fill(element, hint("Outs belong to one hand. Press You, and pick two cards."));
    else fill(element, !boardSize ? beforeFlop(answer) : boardSize === 5 ? onRiver(answer) : drawing(answer));
  }

  return { element, show };
}

function table(headers, rows) {
  const line = ([name, ...cells]) => h("tr", {}, h("th", { scope: "row" }, name), cells.map((cell) => h("td", {}, cell)));
  const head = h("tr", {}, headers.map((header) => h("th", { scope: "col" }, header)));
  return h("table", { class: "figures" }, h("thead", {}, head), h("tbody", {}, rows.map(line)));
}

function beforeFlop({ name, odds }) {
  const chance = (event, street) => odds.find((row) => row.event === event && row.street === street)?.probability;
  const shown = (share) => (share === undefined ? "" : percent(share));
  const events = Object.keys(FLOPS).filter((event) => chance(event, "flop"));
  const rows = events.map((event) => [FLOPS[event], shown(chance(event, "flop")), shown(chance(event, "river"))]);
  return [headline(null, name, "Outs begin on the flop. This is what the board may bring."), table(["Chance of", "On the flop", "By the river"], rows)];
}

function onRiver({ name }) {
  return headline(null, name, "The board is complete, so there are no outs.");
}

function drawing(answer) {
  const { outs, groups, odds } = answer;
  const hits = odds.filter(({ event }) => event === "hit");
  const when = ({ street }) => (street === hits[0].street ? "On the next card" : "By the river");
  const rows = hits.map((row) => [when(row), percent(row.probability), `${Math.round(100 * row.rule_of_thumb)}%`]);
  return [
    summary(answer),
    groups.length > 0 && h("ul", { class: "groups" }, groups.map(group)),
    outs > 0 && table(["An out comes", "Exact", hits.length > 1 ? "Rule of 4 and 2" : "Rule of 2"], rows),
    weighting(answer, hits[0]),
    caveats(answer, hits.length > 1),
  ];
}

function summary({ name, outs, unseen, standing, groups }) {
  const among = (number) => `${number || "None"} of the ${unseen} unseen cards`;
  if (standing === "ahead") {
    const dangers = groups.flatMap(({ cards }) => cards).length;
    return headline("Ahead", name, `You need no outs. ${among(dangers)} would cost you the lead.`);
  }
  const text = standing
    ? `${capitalized(standing)} now. ${among(outs)} would give you the lead.`
    : `${among(outs)} would improve your hand.`;
  return headline(counted(outs, "out"), name, text);
}

function weighting({ outs, unseen }, next) {
  const plain = percent(outs / unseen);
  if (!outs || plain === percent(next.probability)) return null;
  return hint(
    `The chance is weighted by the range: a card that it often holds is less likely to come. If all ${unseen} were equally likely, it would be ${plain}.`,
  );
}

function caveats({ standing, against_range: isAgainstRange }, isFlop) {
  const lines = [
    !standing && "Against more than two unknown hands, an out is any card that improves yours.",
    isAgainstRange && "You lead a range if you beat more than half of it.",
    standing && isFlop && "A lead on the turn can still be lost on the river.",
  ].filter(Boolean);
  return lines.length > 0 && hint(lines.join(" "));
}

function group({ effect, makes, cards }) {
  return h("li", { class: effect }, h("span", {}, h("b", {}, makes ?? EFFECTS[effect]), " ", h("small", {}, cards.length)), cardRow(cards));
}
