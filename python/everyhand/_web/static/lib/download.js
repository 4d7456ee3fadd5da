// Hands the user a file.

import { latest, send } from "./api.js";
import { button, hint, notice } from "./controls.js";
import { h } from "./dom.js";

const KEEP_MS = 60_000;

export function saveFile(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}

/** A note beside buttons. Each offer is [label, file], and `file()` gives { route, fields, name }. */
export function downloads(note, offers) {
  const problem = notice();
  const offer = ([label, file]) => button(label, () => download(file()), { icon: "download", "aria-label": `Download as ${label}` });
  const element = h("div", { class: "downloads" }, hint(note), offers.map(offer), problem.element);
  const fetching = latest(element, problem);

  function download({ route, fields, name }) {
    fetching.run(async (signal) => (await send(route, fields, signal)).blob(), (blob) => saveFile(name, blob));
  }

  return { element, clear: problem.clear };
}
