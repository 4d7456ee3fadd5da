// One player: what they hold, their chances, and the editor that folds out below.

import { card, cardBack, cardSlot } from "../../lib/cards.js";
import { button, hint, segmented } from "../../lib/controls.js";
import { fill, h, setStyle } from "../../lib/dom.js";
import { chance, interval } from "../../lib/chances.js";
import { picker, toggled } from "./picker.js";
import { rangeEditor, rangeInWords } from "./range.js";
import { FEWEST_PLAYERS, playerColour, playerName, taken } from "./spot.js";

const KINDS = [["cards", "Cards"], ["range", "Range"], ["random", "Random"]];

export function seat(spot, player, { onchange, open, remove }) {
  // Each editor is built when it is first needed.
  let deck, range, isOpen;
  // What the server called the hand, and the cards that it meant.
  let named = {};
  const [holding, name, about] = [h("span", { class: "holds" }), h("b", { class: "name" }), h("small", { class: "about" })];
  const [meter, figures] = [h("span", { class: "meter answer" }), h("span", { class: "share" })];
  const head = h(
    "button",
    { type: "button", class: "seat-head", onclick: () => open(isOpen ? null : player) },
    holding,
    name,
    about,
    meter,
    figures,
  );
  const kinds = segmented("This player holds", KINDS, changeKind);
  const leave = button("Remove", () => remove(player), { kind: "quiet" });
  const tool = h("div");
  const drawer = h("div", { class: "drawer" }, h("div", { class: "panel-head" }, kinds.element, leave), tool);
  const element = h("li", { class: "seat", onkeydown: (event) => event.key === "Escape" && close() }, head, drawer);
  const anyTwo = hint("Any two cards that are not used elsewhere, all equally likely.");

  function close() {
    head.focus();
    open(null);
  }

  function changeKind(kind) {
    // The cards that this player held may have been picked for another place since.
    if (kind === "cards") player.cards = player.cards.filter((each) => !taken(spot).includes(each));
    player.kind = kind;
    onchange();
  }

  // A third card pushes out the older of the two.
  function pick(printed) {
    player.cards = toggled(player.cards, printed).slice(-2);
    onchange();
  }

  function changeRange(text, isMisread) {
    const isNew = text !== player.range || isMisread !== Boolean(player.isMisread);
    Object.assign(player, { range: text, isMisread });
    if (isMisread) open(player);
    if (isNew) onchange();
  }

  function showCards() {
    fill(holding, [0, 1].map((at) => (player.cards[at] ? card(player.cards[at], { compact: true }) : cardSlot())));
    about.textContent = player.cards.length < 2 ? "Pick two cards" : named.cards === player.cards ? named.name : "";
    if (!isOpen) return null;
    deck ??= picker("Cards for this player", pick);
    deck.show(spot, player.cards);
    return deck.element;
  }

  function showRange() {
    range ??= rangeEditor(player.range, changeRange);
    fill(holding, range.thumbnail);
    about.textContent = rangeInWords(player.range);
    return range.element;
  }

  function showRandom() {
    fill(holding, cardBack(), cardBack());
    about.textContent = "A random hand";
    return anyTwo;
  }

  function show(shouldBeOpen) {
    const at = spot.players.indexOf(player);
    head.ariaExpanded = isOpen = shouldBeOpen;
    drawer.hidden = !isOpen;
    leave.hidden = !at || spot.players.length <= FEWEST_PLAYERS;
    name.textContent = playerName(at);
    setStyle(element, playerColour(at));
    kinds.set(player.kind);
    const editor = { cards: showCards, range: showRange, random: showRandom }[player.kind]();
    if (editor !== tool.firstChild) fill(tool, editor);
  }

  function showChances(now, before, handName) {
    named = { cards: player.cards, name: handName };
    if (player.kind === "cards") about.textContent = handName;
    setStyle(meter, { "--share": now.equity });
    fill(
      figures,
      h("span", { class: "now answer" }, before && change(now, before), h("b", { class: "equity" }, chance(now))),
      h("small", { class: "split answer" }, `win ${chance(now, "win")} · tie ${chance(now, "tie")}`),
      !now.exact && h("small", { class: "interval answer" }, interval(now)),
    );
  }

  function leaveTable() {
    range?.cancel();
    element.remove();
  }

  return { element, show, showChances, leave: leaveTable };
}

function change(now, before) {
  const points = 100 * (now.equity - before.equity);
  if (Math.abs(points) < 0.05) return null;
  const text = `${points > 0 ? "▲" : "▼"} ${now.exact && before.exact ? "" : "~"}${Math.abs(points).toFixed(1)}`;
  return h("small", { class: points > 0 ? "change up" : "change down", title: "Points since the last street" }, text);
}
