// Finds a joker by any part of its name.

import { h } from "../../lib/dom.js";
import { suggestions } from "../../lib/suggestions.js";

const letters = (text) => text.normalize("NFKD").toLowerCase().replaceAll(/[^a-z0-9]/g, "");

export function jokerSearch(label, jokers, onpick) {
  const plain = { type: "text", placeholder: `${label}…`, "aria-label": label, autocomplete: "off", spellcheck: "false" };
  const input = h("input", { ...plain, oninput: search, onkeydown, onblur: clear });
  const list = suggestions(input, "Jokers", ({ title }) => title, pick);

  function search() {
    const wanted = letters(input.value);
    const place = ({ title }) => letters(title).indexOf(wanted);
    const matches = wanted ? jokers.filter((joker) => place(joker) >= 0) : [];
    matches.sort((a, b) => Math.sign(place(a)) - Math.sign(place(b)) || a.title.length - b.title.length);
    list.show(matches, { note: input.value && "No joker has that name" });
  }

  function onkeydown({ key }) {
    if (key === "Escape") clear();
    else if (key === "Enter" && list.active()) pick(list.active());
  }

  function clear() {
    input.value = "";
    search();
  }

  function pick(joker) {
    clear();
    onpick({ ...joker });
  }

  return h("div", { class: "field joker-search" }, input, list.element);
}
