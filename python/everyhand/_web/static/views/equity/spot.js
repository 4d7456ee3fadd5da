// What is on the table, and how it is written in the address and in questions.
//
// A spot is { players, board, shown, dead, pot, call }. Only the first `shown` cards of the board
// are face up; the rest wait for their street. A player is { kind, cards, range }, and keeps both
// its cards and its range while `kind` says what counts: "cards", "range" or "random". It also has
// `isMisread` while the server refuses its range.

import { post } from "../../lib/api.js";

export const [FEWEST_PLAYERS, MOST_PLAYERS] = [2, 10];
export const STREETS = [
  { name: "preflop", size: 0 },
  { name: "flop", size: 3 },
  { name: "turn", size: 4 },
  { name: "river", size: 5 },
];
// The address drops what is blank, which would lose the seat.
const NOTHING = "none";
const SEAT_KEYS = Array.from({ length: MOST_PLAYERS }, (_, at) => `p${at + 1}`);
export const SPOT_KEYS = [...SEAT_KEYS, "board", "street", "dead", "pot", "call"];

export function newPlayer(kind = "random", { cards = [], range = "15%" } = {}) {
  return { kind, cards, range };
}

/** A strong draw that should call on the flop and fold on the turn, and hits on the river. */
export function example() {
  const players = [
    newPlayer("cards", { cards: ["Ah", "Kh"] }),
    newPlayer("cards", { cards: ["Qs", "Qc"] }),
    newPlayer("range", { range: "JJ-66,A9s+,KJs+,QJs,JTs,T9s,98s,AJo+" }),
  ];
  return { players, board: ["2h", "7h", "9c", "Qd", "3h"], shown: 3, dead: [], pot: "300", call: "100" };
}

export function playerName(at) {
  return at ? `Player ${at + 1}` : "You";
}

export function playerColour(at) {
  return { "--player": `var(--player-${at + 1})` };
}

/** The last street whose cards are all face up. */
export function streetOf({ shown }) {
  return STREETS.findLast(({ size }) => size <= shown);
}

/** The cards in sight, which cannot be picked again. */
export function taken({ players, board, shown, dead }) {
  return [...players.flatMap(({ kind, cards }) => (kind === "cards" ? cards : [])), ...board.slice(0, shown), ...dead];
}

/** A face-down card that has been picked for another place can no longer come. */
export function dropTakenFromBoard(spot) {
  const gone = taken(spot);
  const at = spot.board.findIndex((card, place) => place >= spot.shown && gone.includes(card));
  if (at >= 0) spot.board.length = at;
}

function written({ kind, cards, range }) {
  return { cards: cards.join(""), range: range.trim(), random: "random" }[kind];
}

export function question(spot) {
  return { players: spot.players.map(written), board: spot.board.slice(0, streetOf(spot).size), dead: spot.dead };
}

/** What must still be done before there are any chances, if anything. */
export function unfinished({ players }) {
  for (const [at, player] of players.entries()) {
    const whose = at ? `player ${at + 1}'s` : "your";
    if (player.kind === "cards" && player.cards.length < 2) return `Pick ${whose} ${player.cards.length ? "second card" : "two cards"}.`;
    if (player.kind === "range" && player.isMisread) return `Fix ${whose} range.`;
    if (!written(player)) return `Paint some hands into ${whose} range.`;
  }
  return null;
}

export function address(spot) {
  const { players, board, shown, dead, pot, call } = spot;
  const seats = players.map((player, at) => [SEAT_KEYS[at], written(player) || NOTHING]);
  const street = shown < board.length ? streetOf(spot).name : null;
  return { ...Object.fromEntries(seats), board: board.join(""), street, dead: dead.join(""), pot, call };
}

export async function spotAt(params, signal) {
  const seats = SEAT_KEYS.slice(0, Math.max(FEWEST_PLAYERS, SEAT_KEYS.findLastIndex((key) => params.has(key)) + 1));
  const texts = seats.map((key) => params.get(key) ?? "random").map((text) => (text === NOTHING ? "" : text));
  const fields = { players: texts, board: params.get("board"), dead: params.get("dead") };
  const { hands, board, dead } = await post("equity/spot", fields, signal);
  const players = texts.map((range, at) => {
    if (hands[at]) return newPlayer("cards", { cards: hands[at] });
    return range === "random" ? newPlayer() : newPlayer("range", { range });
  });
  const street = STREETS.find(({ name }) => name === params.get("street"));
  const shown = Math.min(street?.size ?? Infinity, board.length);
  return { players, board, shown, dead, pot: params.get("pot") ?? "", call: params.get("call") ?? "" };
}
