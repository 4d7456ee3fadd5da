// The rules by their keys, in the page's words.

export const RULE_SETS = new Map([["balatro", "Balatro"], ["poker", "Poker"], ["short-deck", "Short deck"]]);
export const SWITCHES = new Map([
  ["four-fingers", { label: "Four Fingers", meaning: "Four cards make a flush or a straight" }],
  ["shortcut", { label: "Shortcut", meaning: "A straight may skip ranks" }],
  ["smeared", { label: "Smeared", meaning: "Hearts match diamonds, and spades match clubs" }],
  ["low-ace", { label: "Low ace", meaning: "An ace may start a straight" }],
]);

/** As in "Balatro rules, Four Fingers, no low ace". */
export function rulesInWords({ rules, "low-ace": lowAce, ...jokers }) {
  const held = Object.keys(jokers).filter((key) => jokers[key]).map((key) => SWITCHES.get(key).label);
  return [`${RULE_SETS.get(rules)} rules`, ...held, ...(lowAce ? [] : ["no low ace"])].join(", ");
}
