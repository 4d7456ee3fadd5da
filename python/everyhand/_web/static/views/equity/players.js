// The list of players, with each one's chances.

import { announcer, button, panel } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { counted } from "../../lib/format.js";
import { kindTag } from "../../lib/results.js";
import { chance } from "../../lib/chances.js";
import { seat } from "./seat.js";
import { MOST_PLAYERS, newPlayer, playerName } from "./spot.js";

export function playersPanel(spot, onchange) {
  let seats = new Map();
  // The player whose editor is open.
  let opened = null;
  const list = h("ol", { class: "seats" });
  const [spoken, basis] = [announcer(), h("p", { class: "hint answer basis" })];
  const more = button("Add a player", add, { icon: "plus" });
  const element = panel({ title: "Players", class: "players", tools: more }, list, basis, spoken.element);

  function add() {
    if (spot.players.length >= MOST_PLAYERS) return;
    spot.players.push((opened = newPlayer()));
    onchange();
  }

  function remove(player) {
    spot.players = spot.players.filter((each) => each !== player);
    more.focus();
    onchange();
  }

  function open(player) {
    opened = player;
    show();
  }

  function show() {
    const before = seats;
    seats = new Map(spot.players.map((player) => [player, before.get(player) ?? seat(spot, player, { onchange, open, remove })]));
    // Only seats that come or go are touched, since moving one would drop the keyboard's focus.
    for (const [player, each] of before) if (!seats.has(player)) each.leave();
    for (const [player, each] of seats) {
      if (!before.has(player)) list.append(each.element);
      each.show(player === opened);
    }
    more.ariaDisabled = spot.players.length >= MOST_PLAYERS;
  }

  function showChances({ streets, names }) {
    const [now, before] = streets.toReversed();
    [...seats.values()].forEach((each, at) => each.showChances(now[at], before?.[at], names[at]));
    const [{ exact, deals }] = now;
    const source = exact ? `Counted over ${counted(deals, "deal")}.` : `From ${counted(deals, "random deal")}, with 95% intervals.`;
    fill(basis, kindTag(exact), ` ${source} Equity is the mean share of the pot, with ties split.`);
    spoken.say(`${exact ? "Equity" : "Estimated equity"}: ${now.map((row, at) => `${playerName(at)}, ${chance(row)}`).join("; ")}.`);
  }

  return { element, open, show, showChances };
}
