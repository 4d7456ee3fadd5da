// Line icons, drawn on a square of 24.

import { svg } from "./dom.js";

const PATHS = {
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  down: "M12 5v14m-6-6l6 6 6-6",
  download: "M12 4v11m-5-4.5l5 5 5-5M5 20h14",
  minus: "M5 12h14",
  pin: "M9 4h6v6l3 4H6l3-4zM12 14v7M7.5 4h9",
  plus: "M12 5v14M5 12h14",
  shuffle: "M3 7h3.5c5 0 5 10 10 10H21M3 17h3.5c5 0 5-10 10-10H21M18 4l3 3-3 3M18 14l3 3-3 3",
  sparkle: "M12 3c1 6 3 8 9 9-6 1-8 3-9 9-1-6-3-8-9-9 6-1 8-3 9-9z",
  undo: "M8 5L4 9l4 4M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  up: "M12 19V5m-6 6l6-6 6 6",
  upload: "M12 16V5M7 9.5l5-5 5 5M5 20h14",
};

export function icon(name) {
  const path = svg("path", { d: PATHS[name] });
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, path);
}
