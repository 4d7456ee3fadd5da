// The best choice in large type, and the ranked list to try on the hand.

import { cardName, cardRow } from "../../lib/cards.js";
import { announcer, button, hint } from "../../lib/controls.js";
import { fill, h, uniqueId } from "../../lib/dom.js";
import { capitalized, counted } from "../../lib/format.js";
import { headline, kindTag, meter } from "../../lib/results.js";
import { sorted } from "./round.js";

/** `aim(target)` is called when the player settles for what the hand already makes. */
export function choiceList(mark, aim) {
  const name = uniqueId();
  const lead = h("div", { class: "best-choice" });
  const list = h("div", { class: "choices", role: "radiogroup", "aria-label": "Choices, best first" });
  const spoken = announcer();

  function choice(row, at) {
    const label = `${at + 1}. ${action(row)}: ${row.chance}${row.exact ? "" : `, an estimate${row.interval ? `, ${row.interval}` : ""}`}`;
    const input = h("input", { type: "radio", name, checked: at === 0, "aria-label": label, onchange: () => mark(row.discard) });
    return h(
      "label",
      { class: "choice" },
      input,
      h("span", { class: "rank" }, at + 1),
      row.discard.length ? cardRow(sorted(row.discard)) : h("span", {}, "Keep them all"),
      meter(row.probability),
      h("span", { class: "chance" }, h("b", {}, row.chance), h("small", {}, row.interval)),
    );
  }

  /** `handSize` is that of a deal still to come. `made` is a stronger category that the hand has. */
  function show(rows, { discards, handSize, made }) {
    const [best] = rows;
    const keep = made && h("p", { class: "notice made" }, `This hand already makes ${made[1]}, which beats ${best.title}. `, button("Keep it", () => aim(made[0])));
    fill(lead, keep, headline(best.chance, [best.title, " ", kindTag(best.exact)], meaning(best, discards, handSize)));
    fill(list, handSize ? hint("Deal a hand or pick its cards, and the best discards appear here.") : rows.map(choice));
    list.classList.toggle("undealt", Boolean(handSize));
    mark(best.discard);
    spoken.say(`${handSize ? "Before the deal" : action(best)}. ${best.title}: ${best.chance}${best.exact ? "" : ", an estimate"}.`);
  }

  return { element: h("div", { class: "answer" }, lead, list, spoken.element), show };
}

function action({ discard }) {
  return discard.length ? `Throw ${discard.map(cardName).join(", ")}` : "Keep them all";
}

function meaning(row, discards, handSize) {
  if (row.verdict) return `${capitalized(row.verdict)}${row.probability ? "" : ` with ${counted(discards, "discard")}`}.`;
  const within = `${handSize ? `From a deal of ${handSize}, within` : "Within"} ${counted(discards, "discard")}`;
  if (row.exact && handSize) return `${within}, with best play.`;
  if (row.exact) return `${within}, if you throw ${counted(row.discard.length, "card")} now${discards > 1 ? " and then play best" : ""}.`;
  if (!row.interval) return `${within}. This leaves out the run's mods, so the true chance could be anything.`;
  return `${within}; 95% interval ${row.interval}. From simulated games: best play is at least this good.`;
}
