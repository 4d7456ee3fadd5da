// The form for one joker, or one card of the hand.

import { cardName } from "../../lib/cards.js";
import { button, select, textField, toggle } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { capitalized } from "../../lib/format.js";
import { partsOf } from "./faces.js";

/** A field that counts once it is entered or left, since half of a value is an error. */
export function enteredField(label, onenter, attributes) {
  return textField(label, () => {}, { ...attributes, onchange: ({ target }) => onenter(target.value.trim()) });
}

export function inspector(offer, { setHand, setJokers, move, onclose }) {
  let [kind, place, run] = [null, null, null];
  const element = h("div", { class: "inspector", role: "group", hidden: true, onkeydown: ({ key }) => key === "Escape" && finish() });

  function chooser(name, value, onchange) {
    const options = offer.modifiers[name].map((word) => [word, capitalized(word.replace("-seal", ""))]);
    const control = select(capitalized(name), [["", "None"], ...options], onchange);
    control.set(value ?? "");
    return control.element;
  }

  function debuff(isOn, onchange) {
    const control = toggle("Debuffed", null, onchange);
    control.set(Boolean(isOn));
    return control.element;
  }

  function jokerForm() {
    const { title, takes, given, value, edition, debuffed } = run.jokers[place];
    const edit = (changes) => setJokers(run.jokers.with(place, { ...run.jokers[place], ...changes }));
    const shift = (label, step) => button(label, () => move(place, place + step), { kind: "quiet" });
    return {
      title,
      fields: [
        takes && enteredField(takes, (text) => edit({ given: text }), { value: given, placeholder: value }).element,
        chooser("edition", edition, (word) => edit({ edition: word })),
        debuff(debuffed, (on) => edit({ debuffed: on })),
      ],
      tools: [shift("Move left", -1), shift("Move right", 1)],
      remove: () => setJokers(run.jokers.toSpliced(place, 1)),
    };
  }

  function cardForm() {
    const [face, modifiers] = partsOf(run.hand[place]);
    function edit(family, word) {
      const others = partsOf(run.hand[place])[1].filter((each) => !family.includes(each));
      setHand(run.hand.with(place, [face, ...others, word].filter(Boolean).join(":")), true);
    }
    const kinds = Object.entries(offer.modifiers).filter(([name]) => face || name !== "enhancement");
    return {
      title: cardName(face ?? "stone"),
      fields: [
        kinds.map(([name, family]) => chooser(name, modifiers.find((word) => family.includes(word)), (word) => edit(family, word))),
        debuff(modifiers.includes("debuffed"), (on) => edit(["debuffed"], on && "debuffed")),
      ],
      tools: button("Copy", () => finish(() => setHand(run.hand.toSpliced(place, 0, run.hand[place]))), { kind: "quiet" }),
      remove: () => setHand(run.hand.toSpliced(place, 1)),
    };
  }

  function open(newKind, at, newRun) {
    [kind, place, run] = [newKind, at, newRun];
    const { title, fields, tools, remove } = kind === "joker" ? jokerForm() : cardForm();
    const done = button(null, () => finish(), { kind: "quiet", icon: "close", "aria-label": "Close" });
    const buttons = h("div", { class: "cluster" }, tools, button("Remove", () => finish(remove), { kind: "quiet" }), done);
    fill(element, h("div", { class: "panel-head" }, h("h3", {}, title), buttons), fields && h("div", { class: "inspector-fields" }, fields));
    Object.assign(element, { hidden: false, ariaLabel: title });
  }

  function finish(last) {
    const was = [kind, place];
    last?.();
    close();
    onclose(...was);
  }

  function close() {
    kind = null;
    element.hidden = true;
  }

  return {
    element,
    open,
    close,
    follow: (newRun) => (run = newRun),
    moveTo: (at) => (place = at),
    placeOf: (wanted) => (wanted === kind ? place : null),
  };
}
