// Asks for the chances, and once they are in, for the outs and the pot odds.

import { latest, post } from "../../lib/api.js";
import { notice, panel } from "../../lib/controls.js";
import { outcome } from "../../lib/results.js";
import { streetChart } from "./chart.js";
import { outsList } from "./outs.js";
import { potOdds } from "./price.js";
import { question, unfinished } from "./spot.js";

// A drag or a typed word is one question, not dozens.
const SETTLE_MS = 80;
const settled = () => new Promise((resolve) => setTimeout(resolve, SETTLE_MS));

export function answers(spot, players, onchange) {
  const [chart, outs, price] = [streetChart(), outsList(), potOdds(spot, onchange)];
  const [problem, outsProblem, priceProblem] = [notice(), notice(), notice()];
  const chartPanel = panel({ title: "Street by street", class: "streets" }, outcome(problem, chart));
  const outsPanel = panel({ title: "Your outs", class: "outs" }, outsProblem.element, outs.element);
  const pricePanel = panel({ title: "Pot odds", class: "price" }, price.fields, priceProblem.element, price.element);
  const panels = [chartPanel, outsPanel, pricePanel];
  const tasks = [latest(players.element, problem), latest(outsPanel, outsProblem), latest(pricePanel, priceProblem)];
  const [weighing, counting, pricing] = tasks;
  // The last questions, as text, and a promise that the chances are in or have failed.
  let asked, askedPrice, chancesDone;

  function cancel() {
    for (const task of tasks) task.cancel();
    chartPanel.ariaBusy = "false";
    asked = askedPrice = chancesDone = null;
  }

  function fade() {
    cancel();
    for (const each of [players.element, ...panels]) each.classList.add("stale");
    for (const each of [outsProblem, priceProblem]) each.clear();
  }

  /** Without `fields` there is nothing to ask. If the chances fail, `fade` cancels this. */
  function after(task, path, fields, show) {
    const ask = async (signal) => {
      await Promise.all([chancesDone, settled()]);
      return fields && post(path, fields, signal);
    };
    task.run(ask, show);
  }

  function askChances(fields) {
    chartPanel.ariaBusy = "true";
    const ask = (signal) => settled().then(() => post("equity/chances", fields, signal));
    const run = weighing.run(ask, (answer) => {
      players.showChances(answer);
      chart.show(answer.streets);
      chartPanel.classList.remove("stale");
      chartPanel.ariaBusy = "false";
    });
    const done = run.then((isDrawn) => {
      if (!isDrawn && done === chancesDone) fade();
    });
    chancesDone = done;
  }

  function update() {
    price.showFields();
    const todo = unfinished(spot);
    if (todo) {
      fade();
      return problem.inform(todo);
    }
    const [fields, kinds] = [question(spot), spot.players.map(({ kind }) => kind)];
    const priced = { ...fields, pot: spot.pot.trim(), call: spot.call.trim() };
    const [key, priceKey] = [fields, priced].map((each) => JSON.stringify([each, kinds]));
    if (key !== asked) {
      askChances(fields);
      after(counting, "equity/outs", kinds[0] === "cards" && fields, (answer) => outs.show(answer, fields.board.length));
    }
    if (priceKey !== askedPrice) after(pricing, "equity/price", priced.pot && priced.call && priced, price.show);
    [asked, askedPrice] = [key, priceKey];
  }

  return { panels, update, cancel };
}
