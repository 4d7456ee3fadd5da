// How the game went, once the player has left it.

import { button, hint, panel } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { saveFile } from "../../lib/download.js";
import { counted, integer } from "../../lib/format.js";
import { headline, stats } from "../../lib/results.js";

const signed = (chips) => (chips ? `${chips > 0 ? "+" : "−"}${integer(Math.abs(chips))}` : "0");

export function summaryPanel() {
  let history = "";
  const save = button("Download hand history", () => saveFile("everyhand-table.phhs", new Blob([history])), { icon: "download" });
  const body = h("div", { class: "stack" });
  const element = panel({ title: "Your last game", tools: save, class: "recap" }, body);
  Object.assign(element, { hidden: true, tabIndex: -1 });

  function show(summary) {
    element.hidden = !summary?.hands;
    if (element.hidden) return;
    const { hands, won, gain, best, worst, showdowns, showdowns_won: shownAndWon, kept, unfinished } = summary;
    history = summary.history;
    const title = gain ? `You are ${gain > 0 ? "up" : "down"} ${counted(Math.abs(gain), "chip")}` : "You broke even";
    const result = headline(signed(gain), title, `In ${counted(hands, "hand")}.`, unfinished && " The hand that you left does not count.");
    result.firstChild.classList.toggle("lost", gain < 0);
    const figures = stats([
      ["Hands won", `${integer(won)} of ${integer(hands)}`],
      ["Showdowns won", `${integer(shownAndWon)} of ${integer(showdowns)}`],
      ["Biggest win", signed(best)],
      ["Biggest loss", signed(worst)],
    ]);
    const which = kept < hands ? `the last ${counted(kept, "hand")}` : "every finished hand";
    const note = hint(`The history has ${which}, in the Poker Hand History format, with only the cards that you saw. It goes when you sit down or reload.`);
    fill(body, h("div", { class: "totals" }, result, figures), note);
  }

  return { element, show };
}
