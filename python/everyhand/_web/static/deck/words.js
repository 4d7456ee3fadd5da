// The words that questions about a deck may use.

import { ApiError, post } from "../lib/api.js";

/** `follow(fields)` fetches those of a deck, and then calls `onchange` with questions to try on it. */
export function deckWords(onchange = () => {}) {
  let [words, wanted] = [[], null];

  async function follow(fields) {
    const key = JSON.stringify(fields);
    if (key === wanted) return;
    wanted = key;
    try {
      const answer = await post("words", fields);
      if (key !== wanted) return;
      words = answer.words;
      onchange(answer.examples);
    } catch (error) {
      // Whatever is wrong with the deck is reported where it is loaded.
      if (!(error instanceof ApiError)) throw error;
      wanted = null;
    }
  }

  return { follow, all: () => words };
}
