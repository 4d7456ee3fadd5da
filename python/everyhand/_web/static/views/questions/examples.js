// Worked questions to start from. Each brings its deck, as a file would.

import { select } from "../../lib/controls.js";

const MAGIC = { name: "Green deck", cards: '"Forest":tags=land*24,"Elf":cost=1*8,"Bear":cost=2*12,"Wurm":cost=6*16' };

const EXAMPLES = [
  ["Aces in eight cards", { draw: 8, question: ["aces = count(A)"] }],
  ["A flush and a straight", { draw: 8, question: ["flush", "straight"] }],
  ["The best of seven cards", { draw: 7, question: ["best"], rules: "poker" }],
  ["Hold'em: hitting the flop", { question: ["has(cards(1, mine), cards(1, flop), same=rank)"], deal: "mine=2, flop=3", given: "not has(set(2, mine))" }],
  ["Hold'em: who wins", { question: ["strength(mine or board) > strength(yours or board)"], deal: "mine=Ah Kh, yours=Qs Qc, board=5" }],
  ["Hold'em: a suited hand's flush", { draw: 5, question: ["count(hearts) >= 5"], hold: "Ah Kh" }],
  ["Bridge: high-card points", { draw: 13, question: ["hcp = sum(points)"], define: ["points = max(rank - 10, 0)"] }],
  ["Bridge: the shape of a hand", { draw: 13, question: ["shape(suit)"] }],
  ["Cribbage: fifteens", { draw: 5, question: ["fifteens = ways(cards(where=sum(pips) == 15))"], define: ["pips = 1 if A else min(rank, 10)"] }],
  ["Magic: lands and one-drops", { draw: 7, question: ["lands = count(land)", "one_drops = count(cost == 1)"], ...MAGIC }],
  ["Balatro: two steel kings", { draw: 8, question: ["count(steel and K) == 2"], remove: "Ks,Kh", add: "Ks:steel,Kh:steel" }],
];

export function examplesMenu(open) {
  const menu = select("Example", [["", "Start from an example"], ...EXAMPLES.map(([title], at) => [at, title])], (at) => {
    const { draw, question, hold, ...fields } = structuredClone(EXAMPLES[at][1]);
    menu.set("");
    open({ fields, draw, hold, asked: { question } });
  });
  return menu.element;
}
