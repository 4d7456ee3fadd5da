// Questions: ask anything about a draw.

import { latest, post } from "../../lib/api.js";
import { intro, notice, panel, textField } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";

export function mount(root, remember) {
  const [field, problem, table] = [textField("Question", ask), notice(), h("table", { class: "figures answer" })];
  const box = panel({ title: "Your question" }, field.element, problem.element, table);
  const asking = latest(box, problem);
  const line = (tag, cells) => h("tr", {}, cells.map((cell) => h(tag, {}, cell)));
  root.append(intro("Questions", "Ask anything about a draw, and get the exact odds."), box);

  function ask(question) {
    field.set(question);
    remember({ question });
    asking.run(
      (signal) => post("odds", { question }, signal),
      ({ headers, rows }) => fill(table, h("thead", {}, line("th", headers)), h("tbody", {}, rows.map((row) => line("td", row)))),
    );
  }

  return { keys: ["question"], show: (params) => ask(params.get("question") ?? "count(A)"), hide: asking.cancel };
}
