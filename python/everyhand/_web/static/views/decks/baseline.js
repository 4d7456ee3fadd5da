// What the odds are compared with: a pinned deck, or else the standard deck with the same draw.

import { DECK_KEYS, fieldsIn } from "../../deck/deck.js";
import { ApiError, post } from "../../lib/api.js";

const PREFIX = "base-";
export const BASELINE_KEYS = [...DECK_KEYS, "draw"].map((key) => PREFIX + key);

export class Baseline {
  pinned = null;
  #last = {};

  restore(params) {
    const draw = params.get(`${PREFIX}draw`);
    this.pinned = draw === null ? null : { ...fieldsIn(params, PREFIX), draw };
  }

  address() {
    return Object.fromEntries(Object.entries(this.pinned ?? {}).map(([key, value]) => [PREFIX + key, value]));
  }

  /** { table }, or { problem } if there is none: the odds themselves are still worth showing. */
  async count(draw, signal) {
    const fields = this.pinned ?? { draw };
    const key = JSON.stringify(fields);
    try {
      if (key !== this.#last.key) this.#last = { key, table: await post("count", fields, signal) };
      return { table: this.#last.table };
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      return { problem: error.message };
    }
  }
}
