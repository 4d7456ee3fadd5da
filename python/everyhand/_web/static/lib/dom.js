// Builds elements. Text only ever becomes text nodes, so it cannot be markup.

/**
 * h("p", { class: "note", onclick, style: { "--share": 0.5 } }, "text", child, [more])
 * Null, undefined and false are left out, except that aria-* attributes may be false.
 */
export function h(tag, attributes, ...children) {
  return built(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return built(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replaces an element's children, taking them as `h` does. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

/** Sets custom properties. The page's policy forbids the style attribute. */
export function setStyle(element, style) {
  for (const [name, value] of Object.entries(style)) element.style.setProperty(name, value);
}

function built(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") setStyle(element, value);
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

let lastId = 0;

export function uniqueId() {
  return `id-${++lastId}`;
}
