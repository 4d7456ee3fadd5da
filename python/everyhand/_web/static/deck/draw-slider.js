// The slider for the size of a draw.

import { slider } from "../lib/controls.js";

const USUAL_MOST_DRAWN = 20;

export function drawSlider(onchange) {
  const { element, set } = slider("Cards drawn", { min: 1, max: USUAL_MOST_DRAWN }, onchange);

  /** A link may ask for more than the usual most. The parts of a `deal` give the size instead. */
  function show(draw, deal) {
    const drawn = Number(draw) || 0;
    set(drawn, { max: Math.max(USUAL_MOST_DRAWN, drawn) });
    element.hidden = Boolean(deal?.trim());
  }

  return { element, show };
}
