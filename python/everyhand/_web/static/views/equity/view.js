// Equity: seat some players, deal a board, and watch the chances move.

import { latest } from "../../lib/api.js";
import { intro, notice } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { answers } from "./answers.js";
import { boardPanel } from "./board.js";
import { playersPanel } from "./players.js";
import { address, dropTakenFromBoard, example, SPOT_KEYS, spotAt } from "./spot.js";

export function mount(root, remember) {
  // The panels change this one object in place, and then call `changed`.
  const spot = example();
  const problem = notice();
  const board = boardPanel(spot, changed);
  const players = playersPanel(spot, changed);
  const results = answers(spot, players, changed);
  const columns = h(
    "div",
    { class: "columns" },
    h("div", { class: "stack" }, board.element, players.element),
    h("div", { class: "stack" }, results.panels),
  );
  const loading = latest(h("div"), problem);

  root.append(intro("Equity", "Who wins this hand of hold'em? Pick cards or paint a range, then deal."), problem.element, columns);
  // On a wide screen the range grid starts open, since it hides no results there.
  if (matchMedia("(width > 66rem)").matches) players.open(spot.players.at(-1));

  function draw() {
    board.show();
    players.show();
    results.update();
  }

  function changed() {
    loading.cancel();
    problem.clear();
    dropTakenFromBoard(spot);
    draw();
    remember(address(spot));
  }

  async function show(params) {
    if (!params.size) return changed();
    hide();
    await loading.run(
      (signal) => spotAt(params, signal),
      (read) => {
        Object.assign(spot, read);
        board.close();
      },
    );
    if (!root.hidden) draw();
  }

  function hide() {
    for (const task of [loading, board, results]) task.cancel();
  }

  return { keys: SPOT_KEYS, show, hide };
}
