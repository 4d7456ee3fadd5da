// The helper panel: how the player's hand stands, from what the player can see.

import { latest } from "../../lib/api.js";
import { cardRow } from "../../lib/cards.js";
import { chance, interval, percent } from "../../lib/chances.js";
import { hint, notice, panel } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { capitalized, counted, integer } from "../../lib/format.js";
import { gauge, kindTag } from "../../lib/results.js";

/** `ask(signal)` fetches the advice for the table as it stands. */
export function helperPanel(ask) {
  const problem = notice();
  const body = h("div", { class: "answer advice" });
  const element = panel({ title: "Helper", class: "helper" }, problem.element, body);
  const asking = latest(element, problem);

  function show(advice) {
    fill(body, advice.chance && winning(advice), advice.price && price(advice.price), holding(advice), board(advice));
  }

  /** The bots' moves are still being shown, and new advice would reveal them early. */
  function wait(isNewHand) {
    element.ariaBusy = "true";
    if (isNewHand) fill(body, hint("Dealing…"));
  }

  return { element, wait, update: () => asking.run(ask, show), cancel: asking.cancel };
}

const part = (name, title, ...content) => h("div", { class: `part ${name}` }, h("h3", { class: "label" }, title), content);

function winning({ chance: row, price }) {
  const { equity, exact, opponents } = row;
  return part(
    "chance",
    "Chance of winning",
    h("p", { class: "cluster" }, h("span", { class: "hero" }, chance(row)), kindTag(exact)),
    gauge(equity, price?.needed),
    hint(
      `At a showdown with ${counted(opponents, "random hand")}; a split pot counts as your share of it.`,
      !exact && ` 95% interval: ${interval(row)}.`,
    ),
  );
}

function price({ call, pot, needed }) {
  return part(
    "price",
    "Pot odds",
    h("p", {}, `Calling ${integer(call)} to win ${integer(pot)} needs `, h("b", {}, percent(needed)), "."),
    hint("Leave a margin: whoever bets tends to hold a better hand than a random one."),
  );
}

function holding({ name, best_five: five, cards, grade, worse, folded }) {
  const row = cardRow(five);
  for (const each of row.children) each.classList.toggle("own", Boolean(grade) && cards.includes(each.dataset.card));
  return part(
    "best",
    folded ? "The hand you folded" : grade ? "Your best five" : "Your cards",
    row,
    h("p", {}, h("b", {}, name)),
    grade && hint(`${capitalized(grade)}: it beats ${percent(worse)} of other holdings.`),
  );
}

function board({ categories, nuts, grade }) {
  if (!nuts) return hint("With the flop come your best five cards, the hands that the board allows, and the nuts.");
  const item = ({ title, yours }) => h("li", { class: yours ? "yours" : null }, title, yours && " (yours)");
  // The best hand on the board may need a card that the player holds.
  const safe = grade === "nuts" && hint("Given the cards that you hold, nobody has a better hand than yours now.");
  return [
    part("allowed", "The board allows", h("ul", {}, categories.map(item))),
    part("nuts", "The nuts: the best hand possible", h("p", {}, h("b", {}, nuts.name), ", with ", drawn(nuts.holdings)), safe),
  ];
}

/** The notation's cards become pictures and its ranks are separated, or "52" would read as a number. */
function drawn(holdings) {
  return holdings.split(/((?:[AKQJT2-9][shdc])+)/).map((piece, at) => {
    if (at % 2) return cardRow(piece.match(/../g));
    return piece.replaceAll(/([AKQJT2-9])(?=[AKQJT2-9])/g, "$1-").replaceAll("T", "10");
  });
}
