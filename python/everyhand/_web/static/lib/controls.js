// The page's controls. Each with a state is { element, set }; `set` never calls `onchange`.

import { fill, h, setStyle, uniqueId } from "./dom.js";
import { icon } from "./icons.js";

/** A view's heading, and a line on what it is for. */
export function intro(title, text) {
  return h("header", { class: "intro" }, h("h1", {}, title), h("p", {}, text));
}

/** A titled box. `tools` go beside the title. */
export function panel({ title, tools, class: name = "" }, ...children) {
  const id = uniqueId();
  const head = h("div", { class: "panel-head" }, h("h2", { id }, title), tools);
  return h("section", { class: `panel ${name}`, "aria-labelledby": id }, head, children);
}

/** A line of small print. */
export function hint(...text) {
  return h("p", { class: "hint" }, text);
}

/** `kind` is "primary" or "quiet". Other options become attributes. */
export function button(label, onclick, { icon: name, kind = "", ...attributes } = {}) {
  const all = { type: "button", class: `button ${kind}`, onclick, ...attributes };
  return h("button", all, name && icon(name), label);
}

/** One of a few. `options` are [value, label, icon?]. */
export function segmented(label, options, onchange) {
  const name = uniqueId();
  const inputs = new Map();
  const choices = options.map(([value, text, iconName]) => {
    inputs.set(value, h("input", { type: "radio", name, onchange: () => onchange(value) }));
    return h("label", {}, inputs.get(value), h("span", {}, iconName && icon(iconName), text));
  });
  return {
    element: h("div", { class: "segmented", role: "radiogroup", "aria-label": label }, choices),
    set: (chosen) => inputs.forEach((input, value) => (input.checked = value === chosen)),
  };
}

/** One of many. `options` are [value, label], and `set` may replace them. */
export function select(label, options, onchange) {
  const id = uniqueId();
  const input = h("select", { id, onchange: () => onchange(input.value) });
  const offer = (all) => fill(input, all.map(([value, text]) => h("option", { value }, text)));
  offer(options);
  return {
    element: h("div", { class: "field" }, h("label", { for: id }, label), input),
    set(value, newOptions) {
      if (newOptions) offer(newOptions);
      input.value = value;
    },
  };
}

/** A line of text. Other options become attributes of the input. */
export function textField(label, onchange, attributes = {}) {
  const id = uniqueId();
  const plain = { id, type: "text", autocomplete: "off", spellcheck: "false" };
  const input = h("input", { ...plain, oninput: () => onchange(input.value), ...attributes });
  return {
    element: h("div", { class: "field" }, h("label", { for: id }, label), input),
    set(value) {
      if (input.value !== value) input.value = value;
    },
  };
}

export function toggle(label, meaning, onchange) {
  const input = h("input", { type: "checkbox", role: "switch", onchange: () => onchange(input.checked) });
  const words = h("span", {}, h("b", {}, label), h("small", {}, meaning));
  return {
    element: h("label", { class: "toggle" }, input, words),
    set: (on) => (input.checked = on),
  };
}

/** `set(value, { min, max, step })` may move the ends too. */
export function slider(label, range, onchange, format = String) {
  const id = uniqueId();
  const input = h("input", { id, type: "range", ...range });
  const shown = h("span", { class: "slider-value", "aria-hidden": true });
  function draw() {
    shown.textContent = input.ariaValueText = format(input.valueAsNumber);
    setStyle(input, { "--share": (input.value - input.min) / (input.max - input.min || 1) });
  }
  input.addEventListener("input", () => {
    draw();
    onchange(input.valueAsNumber);
  });
  return {
    element: h("div", { class: "field slider" }, h("label", { for: id }, label), shown, input),
    set(value, ends = {}) {
      Object.assign(input, ends, { value });
      draw();
    },
  };
}

/** A whole number with a button on each side. `onchange` gets the new value. */
export function stepper(label, { min = 0, max = Infinity }, onchange) {
  let value = min;
  const shown = h("output", {});
  const step = (by, name, words) => {
    const act = () => value + by >= min && value + by <= max && onchange(value + by);
    return button(null, act, { icon: name, kind: "quiet", "aria-label": `${label}: ${words}` });
  };
  const [fewer, more] = [step(-1, "minus", "one fewer"), step(1, "plus", "one more")];
  return {
    element: h("div", { class: "stepper", role: "group", "aria-label": label }, fewer, shown, more),
    set(newValue) {
      shown.textContent = value = newValue;
      // A disabled button would drop the keyboard's focus.
      fewer.ariaDisabled = value <= min;
      more.ariaDisabled = value >= max;
    },
  };
}

/** A place for a message, which takes no room while it is empty. */
export function notice() {
  const element = h("div", { class: "notice", role: "alert" });
  function show(isError, lines) {
    element.classList.toggle("error", isError);
    fill(element, lines.map((line) => h("p", {}, line)));
  }
  return {
    element,
    error: (message, place) => show(true, place ? [message, h("code", {}, place[0], h("mark", {}, place[1] || " "), place[2])] : [message]),
    inform: (...lines) => show(false, lines),
    clear: () => show(false, []),
    isError: () => element.classList.contains("error"),
  };
}

/** Says a result to screen readers, in a sentence instead of a whole table. */
export function announcer() {
  const element = h("p", { class: "unseen", role: "status", "aria-live": "polite" });
  return { element, say: (text) => (element.textContent = text) };
}
