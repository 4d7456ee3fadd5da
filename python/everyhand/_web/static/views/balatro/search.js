// Finds a joker by any part of its name.

import { fill, h, uniqueId } from "../../lib/dom.js";

const MOST_SHOWN = 8;
const letters = (text) => text.normalize("NFKD").toLowerCase().replaceAll(/[^a-z0-9]/g, "");

export function jokerSearch(label, jokers, onpick) {
  let found = [];
  let active = 0;
  const id = uniqueId();
  const list = h("ul", { id, class: "matches", role: "listbox", "aria-label": "Jokers", hidden: true });
  const roles = { role: "combobox", "aria-label": label, "aria-controls": id, "aria-autocomplete": "list", "aria-expanded": false };
  const plain = { type: "text", placeholder: `${label}…`, autocomplete: "off", spellcheck: "false" };
  const input = h("input", { ...plain, ...roles, oninput: search, onkeydown, onblur: clear });

  function search() {
    const wanted = letters(input.value);
    const place = ({ title }) => letters(title).indexOf(wanted);
    const matches = wanted ? jokers.filter((joker) => place(joker) >= 0) : [];
    found = matches.sort((a, b) => Math.sign(place(a)) - Math.sign(place(b)) || a.title.length - b.title.length).slice(0, MOST_SHOWN);
    active = 0;
    draw();
  }

  function draw() {
    // A press must not take the focus, which would close the list.
    const onmousedown = (event) => event.preventDefault();
    const option = (joker, at) => h("li", { id: `${id}-${at}`, role: "option", "aria-selected": at === active, onmousedown, onclick: () => pick(joker) }, joker.title);
    fill(list, found.length ? found.map(option) : h("li", { class: "hint" }, "No joker has that name"));
    list.hidden = !input.value;
    input.ariaExpanded = !list.hidden;
    input.setAttribute("aria-activedescendant", found.length ? `${id}-${active}` : "");
  }

  function onkeydown(event) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.key === "Escape") return clear();
    if (!found.length) return;
    if (event.key === "Enter") return pick(found[active]);
    if (!step) return;
    event.preventDefault();
    active = (active + step + found.length) % found.length;
    draw();
  }

  function clear() {
    input.value = "";
    search();
  }

  function pick(joker) {
    clear();
    onpick({ ...joker });
  }

  return h("div", { class: "field joker-search" }, input, list);
}
