// Saves the table as a file.

import { latest, send } from "../../lib/api.js";
import { button, hint, notice } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";

const KEEP_MS = 60_000;

/** `question()` gives the fields of the count. */
export function downloads(question) {
  const problem = notice();
  const offer = (label, format) =>
    button(label, () => download(format), { icon: "download", "aria-label": `Download as ${label}` });
  const note = hint("All exact. To share it, copy the page's address.");
  const element = h("div", { class: "downloads" }, note, offer("CSV", "csv"), offer("Parquet", "parquet"), problem.element);
  const fetching = latest(element, problem);

  function download(format) {
    const fields = question();
    const name = `${fields.name ?? fields.deck ?? "custom"}-${fields.draw}.${format}`;
    fetching.run(
      async (signal) => (await send("download", { ...fields, format }, signal)).blob(),
      (file) => {
        const href = URL.createObjectURL(file);
        h("a", { href, download: name }).click();
        setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
      },
    );
  }

  return element;
}
