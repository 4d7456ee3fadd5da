// The game's screen. It plays the server's snapshots in turn, and then offers what may be done.

import { announcer, button } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { integer } from "../../lib/format.js";
import { actionBar } from "./actions.js";
import { feltTable } from "./felt.js";
import { helperPanel } from "./helper.js";
import { actionLog } from "./log.js";
import { once } from "./once.js";

// How long a snapshot stays, by the kind of its last line.
const PAUSE_MS = { own: 450, move: 700, street: 900 };
const FOLDED_PACE = 0.5;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** `requests` has act(fields), deal(), leave(), again() and advice(signal). */
export function gameScreen(message, requests) {
  const [felt, log, voice] = [feltTable(), actionLog(), announcer()];
  const helper = helperPanel(requests.advice);
  const actions = actionBar({ ...requests, skip });
  const stakes = h("p", { class: "stakes" });
  const heading = h("header", { class: "intro" }, h("h1", {}, "Table"), stakes, leaving(requests.leave));
  const company = h("p", { class: "hint company" });
  const floor = h("div", { class: "floor" }, [felt, actions, helper, log].map((part) => part.element));
  const element = h("div", { class: "game", hidden: true }, heading, floor, company, voice.element);
  let [report, waiting, timer] = [null, [], undefined];

  function play(newReport) {
    const isNewHand = !newReport.log.length || newReport.hand !== report?.hand;
    stop();
    report = newReport;
    waiting = [...report.snapshots];
    stakes.textContent = `Hand ${integer(report.hand)} · Blinds ${report.blinds.map(integer).join(" / ")}`;
    company.textContent = report.setup.bots.map((bot, index) => `${report.names[index + 1]}: ${bot}`).join(" · ");
    log.start(report);
    helper.wait(isNewHand);
    actions.wait();
    if (reducedMotion.matches) skip();
    else next();
  }

  function next() {
    const snapshot = waiting.shift();
    felt.show(snapshot, report.names, report.setup.bots);
    log.add(snapshot.lines);
    if (!waiting.length) return settle(snapshot);
    actions.narrate(snapshot.lines.at(-1).text);
    const pace = snapshot.seats[0].state === "folded" ? FOLDED_PACE : 1;
    timer = setTimeout(next, pace * PAUSE_MS[snapshot.lines.at(-1).kind]);
  }

  function skip() {
    if (!waiting.length) return;
    clearTimeout(timer);
    log.add(waiting.splice(0, waiting.length - 1).flatMap((snapshot) => snapshot.lines));
    next();
  }

  function settle(snapshot) {
    const newLines = report.snapshots.flatMap(({ lines }) => lines);
    actions.offer(report, snapshot.lines.filter(({ kind }) => kind === "win"));
    voice.say([...newLines.map(log.spoken), actions.prompt()].join(". "));
    helper.update();
  }

  function stop() {
    clearTimeout(timer);
    waiting = [];
    helper.cancel();
  }

  function enter(takesFocus) {
    heading.after(message.element);
    if (takesFocus) actions.focus();
  }

  return { element, play, skip, stop, enter };
}

/** A game cannot be resumed, so leaving asks first. */
function leaving(leave) {
  const ask = button("Leave table", () => turn(true));
  const stay = button("Stay", () => turn(false));
  const go = once("Leave", confirm, "primary");
  const question = h("span", { class: "cluster", role: "group", "aria-label": "End this game?", hidden: true }, "End this game?", go, stay);
  function confirm() {
    turn(false);
    leave();
  }
  function turn(isAsking) {
    [ask.hidden, question.hidden] = [isAsking, !isAsking];
    (isAsking ? stay : ask).focus();
  }
  return h("div", { class: "leaving" }, ask, question);
}
