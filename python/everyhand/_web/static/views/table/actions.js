// What the player may do: fold, call or raise, and between hands, go on.

import { button } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { counted, integer } from "../../lib/format.js";
import { once } from "./once.js";
import { betSizer } from "./sizer.js";

const ENDINGS = {
  busted: (hands) => `You are out of chips after ${hands}.`,
  won: (hands) => `You won the game in ${hands}: every chip is yours.`,
};

export function actionBar({ act, deal, again, leave, skip }) {
  let turn = null;
  const [headline, detail] = [h("b", {}), h("span", { class: "hint" })];
  const sizer = betSizer(labelRaise, () => raise.focus());
  const fold = once("Fold", () => act({ action: "fold" }));
  const call = once("Check", () => act({ action: "call" }), "primary");
  const raise = once("Bet", () => act({ action: "raise", to: sizer.total() }), "raise");
  const hurry = button("Skip ahead", skip, { kind: "quiet" });
  const [next, replay] = [once("Next hand", deal, "primary"), once("Play again", again, "primary")];
  const groups = {
    betting: h("div", { class: "betting" }, h("div", { class: "moves" }, fold, call, raise), sizer.element),
    between: h("div", { class: "moves onward", hidden: true }, next),
    ended: h("div", { class: "moves onward", hidden: true }, once("See the summary", leave), replay),
  };
  const results = h("ul", { class: "wins" });
  const words = h("div", { class: "prompt" }, h("p", {}, headline, " ", detail), hurry);
  const element = h("section", { class: "panel actions", "aria-label": "Your move" }, words, results, Object.values(groups));

  function labelRaise() {
    const verb = sizer.total() === turn.all_in ? "All-in" : turn.highest ? "Raise to" : "Bet";
    raise.textContent = turn.raises ? `${verb} ${integer(sizer.total())}` : "Raise";
  }

  function focus() {
    [call, next, replay].find((each) => !each.closest("[hidden]"))?.focus({ preventScroll: true });
  }

  function arrange(shown, title, text = "") {
    const losesFocus = element.contains(document.activeElement) && !groups[shown].contains(document.activeElement);
    for (const [name, group] of Object.entries(groups)) group.hidden = name !== shown;
    [headline.textContent, detail.textContent] = [title, text];
    if (losesFocus) focus();
  }

  function wait() {
    arrange("betting", "");
    fill(results);
    for (const each of [fold, call, raise]) each.ariaDisabled = true;
    [call.textContent, raise.textContent] = ["Call", "Raise"];
    sizer.offer(null);
    hurry.hidden = false;
    element.dataset.state = "waiting";
  }

  function offerTurn() {
    const cost = `${integer(turn.call)}${turn.call === turn.stack ? ", all-in" : ""}`;
    call.textContent = turn.call ? `Call ${cost}` : "Check";
    // Folding is pointless when a check is free.
    fold.ariaDisabled = !turn.call;
    call.ariaDisabled = false;
    raise.ariaDisabled = !turn.raises;
    sizer.offer(turn);
    labelRaise();
    arrange("betting", "Your turn.", `${turn.call ? `It costs ${integer(turn.call)} to stay in` : "You may check for free"}.`);
  }

  /** `wins` are the log's lines on who took each pot. */
  function offer(report, wins) {
    turn = report.turn;
    element.dataset.state = turn ? "turn" : (report.ending ?? "between");
    fill(results, wins.map(({ text }) => h("li", {}, text)));
    if (turn) offerTurn();
    else if (report.ending) arrange("ended", ENDINGS[report.ending](counted(report.hand, "hand")));
    else arrange("between", verdict(report.gain));
    if (document.activeElement === hurry) focus();
    hurry.hidden = true;
  }

  const narrate = (text) => (detail.textContent = `${text}…`);
  return { element, wait, narrate, offer, focus, prompt: () => words.firstChild.textContent };
}

function verdict(gain) {
  if (!gain) return "You are even on this hand.";
  return `You are ${gain > 0 ? "up" : "down"} ${counted(Math.abs(gain), "chip")} on this hand.`;
}
