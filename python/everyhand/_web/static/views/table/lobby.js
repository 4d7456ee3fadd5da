// Chooses the bots, and shows them taking their seats.

import { button, hint, intro, panel, stepper, toggle } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { counted, integer } from "../../lib/format.js";
import { feltTable } from "./felt.js";
import { summaryPanel } from "./summary.js";

const USUAL_BOTS = ["loose-passive", "tight-aggressive", "everyhand"];

/** `offer` is the server's. `onsit` gets the setup: { bots, rising }. */
export function lobbyScreen(offer, message, onsit) {
  const mostBots = offer.names.length - 1;
  let setup = { bots: USUAL_BOTS, rising: false };
  const felt = feltTable();
  const tally = h("p", { class: "hint", role: "status" });
  const sit = button("Sit down", () => setup.bots.length && onsit(setup), { kind: "primary" });
  const rise = `They double every ${offer.rise_every} hands, so the game comes to an end`;
  const rising = toggle("Rising blinds", rise, (on) => set({ ...setup, rising: on }));
  const rows = offer.bots.map(botRow);
  const heading = intro("Table", "Play no-limit Texas Hold'em against bots, with the odds shown as you play.");
  const terms = `Everyone starts with ${integer(offer.chips)} chips. The blinds are ${offer.blinds.join(" and ")}.`;
  const choices = panel(
    { title: "Your opponents", tools: h("div", { class: "cluster" }, tally, sit) },
    h("ul", { class: "roster" }, rows.map((row) => row.element)),
    rising.element,
  );
  const preview = h("div", { class: "preview" }, felt.element, hint(terms));
  const last = summaryPanel();
  const element = h("div", { class: "lobby", hidden: true }, heading, last.element, h("div", { class: "seating" }, choices, preview));

  function botRow({ name, about }) {
    const copies = () => setup.bots.filter((bot) => bot === name).length;
    const number = stepper(name, { max: mostBots }, (wanted) => {
      const bots = wanted > copies() ? [...setup.bots, name] : setup.bots.toSpliced(setup.bots.lastIndexOf(name), 1);
      if (bots.length <= mostBots) set({ ...setup, bots });
    });
    const element = h("li", {}, h("div", {}, h("b", {}, name), hint(about)), number.element);
    function draw() {
      number.set(copies());
      number.element.lastElementChild.ariaDisabled = setup.bots.length === mostBots;
      element.classList.toggle("chosen", copies() > 0);
    }
    return { element, draw };
  }

  function set(chosen) {
    setup = chosen;
    const { length } = setup.bots;
    for (const row of rows) row.draw();
    rising.set(setup.rising);
    sit.ariaDisabled = !length;
    tally.textContent = length ? `${length} of ${counted(mostBots, "bot")}` : "Add a bot";
    const seats = offer.names.slice(0, length + 1).map(() => ({ stack: offer.chips, state: "in", cards: [], best_five: [] }));
    felt.show({ seats, button: 0, board: [], pots: [] }, offer.names, setup.bots);
  }

  function enter(takesFocus) {
    heading.after(message.element);
    if (takesFocus) (last.element.hidden ? sit : last.element).focus();
  }

  set(setup);
  return { element, set, enter, recap: last.show, setup: () => setup };
}
