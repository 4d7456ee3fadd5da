// The board and the dead cards: step through the streets, and pick or deal their cards.

import { latest, post } from "../../lib/api.js";
import { card, cardBack, cardName, cardRow, cardSlot } from "../../lib/cards.js";
import { button, hint, notice, panel, segmented } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { capitalized } from "../../lib/format.js";
import { buttonGrid } from "../../lib/grid.js";
import { picker, toggled } from "./picker.js";
import { question, streetOf, STREETS } from "./spot.js";

const [PREFLOP, FLOP] = STREETS;
const PLACES = ["First card of the flop", "Second card of the flop", "Third card of the flop", "Turn", "River"];

export function boardPanel(spot, onchange) {
  // Null, or { opener } for the dead cards, or { opener, at, until } for places on the board.
  let picking = null;
  const places = PLACES.map((_, at) => h("button", { type: "button", class: "place", onclick: () => pickPlace(at) }));
  const streets = segmented("Street", STREETS.map((street) => [street, capitalized(street.name)]), goTo);
  const nextLabel = h("span");
  const next = button(nextLabel, dealNext, { icon: "shuffle", kind: "primary" });
  const caption = hint();
  const deadCards = h("span", { class: "hint" });
  const pickDead = button("Pick", () => open({ opener: pickDead }), { "aria-label": "Pick dead cards" });
  const [deck, prompt, problem] = [picker("Cards for the board, or dead", pick), h("p", { class: "label" }), notice()];
  const drawer = h(
    "div",
    { class: "drawer", onkeydown: (event) => event.key === "Escape" && finish() },
    h("div", { class: "panel-head" }, prompt, button("Done", finish, { icon: "check" })),
    deck.element,
  );
  const element = panel(
    { title: "The board", class: "board", tools: h("div", { class: "cluster" }, button("Clear", () => goTo(PREFLOP, []), { kind: "quiet" }), next) },
    h("div", { class: "felt spread cloth" }, buttonGrid("The board", [places]), caption),
    h("div", { class: "board-tools" }, streets.element, h("div", { class: "cluster dead" }, h("span", { class: "label" }, "Dead cards"), deadCards, pickDead)),
    problem.element,
    drawer,
  );
  const dealing = latest(element, problem);
  const nextStreet = () => STREETS.find(({ size }) => size > spot.shown);

  /** Turns up the cards that wait on `board`, and deals those that it lacks. */
  async function goTo({ name, size }, board = spot.board) {
    function arrive(dealt) {
      Object.assign(spot, { board: dealt.board, shown: size });
      picking = null;
      onchange();
    }
    if (board.length >= size) return arrive({ board });
    await dealing.run((signal) => post("equity/deal", { ...question(spot), board, street: name }, signal), arrive);
    if (element.ariaBusy !== "true") streets.set(streetOf(spot));
  }

  function dealNext() {
    if (nextStreet()) goTo(nextStreet());
    else goTo(FLOP, []);
  }

  // A place beyond the cards in sight is reached by picking those before it.
  function pickPlace(at) {
    const until = at < spot.shown ? at : Math.max(at, FLOP.size - 1);
    open({ opener: places[at], at: Math.min(at, spot.shown), until });
  }

  function open(request) {
    picking = picking?.opener === request.opener ? null : request;
    show();
    if (picking) deck.focus();
  }

  function finish() {
    picking.opener.focus();
    picking = null;
    show();
  }

  function pick(printed) {
    if (picking.opener === pickDead) spot.dead = toggled(spot.dead, printed);
    else {
      if (picking.at === spot.shown) spot.board.length = spot.shown++;
      spot.board[picking.at] = printed;
      if (picking.at++ === picking.until) finish();
    }
    onchange();
  }

  function showPlace(place, at) {
    const printed = at < spot.shown && spot.board[at];
    fill(place, printed ? card(printed) : spot.board[at] ? cardBack() : cardSlot());
    place.ariaLabel = `${PLACES[at]}: ${printed ? cardName(printed) : "not dealt"}`;
    place.ariaExpanded = picking?.at === at;
  }

  function show() {
    dealing.cancel();
    problem.clear();
    places.forEach(showPlace);
    streets.set(streetOf(spot));
    const isWhole = streetOf(spot).size === spot.shown;
    caption.textContent = isWhole ? "Press a card to pick it yourself." : "The flop counts once it has three cards.";
    nextLabel.textContent = nextStreet() ? `Deal the ${nextStreet().name}` : "New flop";
    fill(deadCards, spot.dead.length ? cardRow(spot.dead) : "none");
    const isDead = (pickDead.ariaExpanded = picking?.opener === pickDead);
    drawer.hidden = !picking;
    if (!picking) return;
    prompt.textContent = isDead ? "Pick cards that nobody holds and that cannot come" : `Pick the ${PLACES[picking.at].toLowerCase()}`;
    deck.show(spot, isDead ? spot.dead : spot.board.slice(0, spot.shown).slice(picking.at, picking.at + 1));
  }

  return { element, show, cancel: dealing.cancel, close: () => (picking = null) };
}
