// Asks what to throw for the chosen target, and then how every other target stands.

import { session } from "../../deck/session.js";
import { latest, post } from "../../lib/api.js";
import { notice, panel, select, stepper } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { outcome } from "../../lib/results.js";
import { choiceList } from "./choices.js";
import { MAX_DISCARDS, MAX_HAND } from "./round.js";
import { targetList } from "./targets.js";

const USUAL_TARGET = "flush";

/** `mark(cards)` shows what to throw. `onchange` is called on a new target or number of discards. */
export function advice(mark, onchange) {
  // Until one is chosen it is the usual target, or what the hand makes if that is stronger.
  let target = null;
  // The question that the list of targets answers.
  let surveyed = null;
  const menu = select("Aim for", [], changeTarget);
  const discards = stepper("Discards left", { min: 0, max: MAX_DISCARDS }, changeDiscards);
  const [ranked, others] = [choiceList(mark, changeTarget), targetList(changeTarget)];
  const [problem, othersProblem] = [notice(), notice()];
  const choices = panel({ title: "What to throw", class: "choosing" }, outcome(problem, ranked));
  const targets = panel({ title: "Every target", class: "surveying" }, outcome(othersProblem, others));
  const [advising, surveying] = [latest(choices, problem), latest(targets, othersProblem)];
  const left = h("div", { class: "field" }, h("span", { class: "label" }, "Discards left"), discards.element);

  function changeTarget(name) {
    target = name;
    update();
    onchange();
  }

  function changeDiscards(number) {
    if (!session.round) return;
    session.round.discards = number;
    update();
    onchange();
  }

  function cancel() {
    advising.cancel();
    surveying.cancel();
  }

  async function update() {
    const { deck, round } = session;
    if (!deck.categories.some(({ name }) => name === target)) target = null;
    menu.set(target ?? USUAL_TARGET, deck.categories.map(({ name, title }) => [name, title]));
    discards.set(round.discards);
    cancel();
    mark([]);
    const handSize = round.hand.length ? null : Math.min(session.handSize, MAX_HAND);
    const question = { ...deck.fields, ...round, "hand-size": handSize };
    choices.querySelector("h2").textContent = handSize ? "Before the deal" : "What to throw";
    const key = JSON.stringify(question);
    // One search at a time, and the chosen target first.
    targets.classList.toggle("stale", key !== surveyed);
    const isAnswered = await advising.run(
      (signal) => post("discard", { ...question, target: target ?? USUAL_TARGET, "or-made": !target }, signal),
      ({ rows, made }) => {
        menu.set(rows[0].target);
        ranked.show(rows, { discards: question.discards, handSize, made: target && made });
        others.choose(rows[0], key === surveyed);
      },
    );
    if (!isAnswered || key === surveyed) return;
    surveying.run(
      (signal) => post("discard", question, signal),
      ({ rows }) => {
        surveyed = key;
        others.show(rows);
      },
    );
  }

  return {
    controls: h("div", { class: "aiming" }, menu.element, left),
    choices,
    targets,
    update,
    cancel,
    target: () => target,
    aim: (name) => (target = name),
  };
}
