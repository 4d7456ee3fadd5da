// Draws one snapshot: the seats around the felt, their bets, the board and the pots.

import { card, cardBack, cardSlot } from "../../lib/cards.js";
import { fill, h } from "../../lib/dom.js";
import { capitalized, integer } from "../../lib/format.js";
import { place } from "./places.js";

const BOARD_SIZE = 5;

export function feltTable() {
  const pots = h("p", { class: "pots" });
  const board = h("div", { class: "board", role: "group", "aria-label": "Board" });
  const seats = h("ol", { class: "seats", "aria-label": "Seats" });
  const stage = h("div", { class: "stage" }, h("div", { class: "cloth" }), h("div", { class: "middle" }, pots, board), seats);
  let last = null;

  function show(snapshot, names, bots) {
    const winning = new Set(snapshot.seats.flatMap((seat) => seat.best_five));
    const faceUp = (printed, wasShown) => {
      const element = card(printed, { compact: true });
      if (winning.size) element.classList.add(winning.has(printed) ? "marked" : "spare");
      element.classList.toggle("fresh", Boolean(last) && !wasShown?.includes(printed));
      return element;
    };
    const slots = Array.from({ length: BOARD_SIZE - snapshot.board.length }, cardSlot);
    fill(board, snapshot.board.map((printed) => faceUp(printed, last?.board)), slots);
    fill(pots, potLabels(snapshot.pots));
    const drawn = snapshot.seats.map((seat, index) => {
      const cards = seat.cards.map((printed) => faceUp(printed, last?.seats[index]?.cards));
      return seatAt(index, snapshot, { name: names[index], bot: bots[index - 1], cards });
    });
    fill(seats, drawn);
    last = snapshot;
  }

  return { element: h("div", { class: "table" }, stage), show };
}

/** The felt has room for two. */
function potLabels(pots) {
  const [main, ...sides] = pots;
  const together = { name: "side pots", chips: sides.reduce((sum, pot) => sum + pot.chips, 0) };
  const named = sides.length > 1 ? [main, together] : pots;
  return named.map(({ name, chips }) => h("span", { class: "pot" }, capitalized(name), " ", h("b", {}, integer(chips))));
}

function seatAt(index, snapshot, { name, bot, cards }) {
  const seat = snapshot.seats[index];
  const marks = { you: !bot, acting: snapshot.to_act === index, winner: seat.won };
  const classes = ["seat", seat.state, ...Object.keys(marks).filter((mark) => marks[mark])];
  const hidden = seat.state === "in" && [cardBack(), cardBack()];
  return h(
    "li",
    { class: classes.join(" "), style: place(index, snapshot.seats.length) },
    h(
      "div",
      { class: "plate" },
      h("span", { class: "name" }, name),
      " ",
      h("b", { class: "chips" }, seat.state === "out" ? "Out" : integer(seat.stack)),
      bot && h("span", { class: "kind" }, bot),
      snapshot.button === index && h("span", { class: "dealer", role: "img", "aria-label": "Dealer button" }, "D"),
    ),
    h("div", { class: "holding" }, cards.length ? cards : hidden),
    said(seat),
    seat.won ? wager(`+${integer(seat.won)}`) : seat.bet > 0 && wager(integer(seat.bet)),
  );
}

function said({ category, move }) {
  if (category) return h("span", { class: "said shown" }, category);
  return move && h("span", { class: `said did-${move}` }, capitalized(move));
}

function wager(text) {
  return h("span", { class: "wager" }, text);
}
