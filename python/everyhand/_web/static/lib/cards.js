// Draws playing cards, from their printed form: As, Kh:wild, joker or stone.
// Any other card comes from the server as a face: { printed, rank, suit, suit_place, name, wild }.

import { h, svg } from "./dom.js";

export const RANKS = [..."AKQJT98765432"];
export const SUITS = [..."shdc"];
export const EXTRA_SUITS = [..."uvyz"];

const RANK_NAMES = { A: "Ace", K: "King", Q: "Queen", J: "Jack", T: "10" };
const SUIT_NAMES = { s: "spades", h: "hearts", d: "diamonds", c: "clubs" };

// A deck's own suits take these colours in turn, unless they are named after one.
const TINTS = ["red", "blue", "green", "yellow", "purple", "pink", "grey", "black"];

// Each fills a square of 100. Fonts would draw them inconsistently, and some as emoji.
const SHAPES = {
  s: "M50 2C40 22 6 38 6 61c0 20 27 28 40 9-1 12-5 21-13 28h34c-8-7-12-16-13-28 13 19 40 11 40-9C94 38 60 22 50 2z",
  h: "M50 96C38 74 4 56 4 30 4 2 42-3 50 26 58-3 96 2 96 30c0 26-34 44-46 66z",
  d: "M50 0Q67 28 90 50 67 72 50 100 33 72 10 50 33 28 50 0z",
  c: "M37 41a22 22 0 1 1 26 0 22 22 0 1 1-9 29c1 12 5 21 13 28H33c8-7 12-16 13-28a22 22 0 1 1-9-29z",
  u: "M50 2l14 32 35 4-26 23 7 35-30-18-30 18 7-35L1 38l35-4z",
  v: "M62 4a47 47 0 1 0 32 66A40 40 0 0 1 62 4z",
  y: "M50 6l46 84H4z",
  z: "M50 2l42 24v48L50 98 8 74V26z",
  crown: "M10 74L2 24l27 22L50 10l21 36 27-22-8 50zM10 80h80v10H10z",
  hat: "M14 76C16 56 12 44 0 50c6-24 28-18 36 2 0-20 4-34 14-44 10 10 14 24 14 44 8-20 30-26 36-2-12-6-16 6-14 26zM14 82h72v10H14z",
  rock: "M26 16l38-8 28 30 4 34-30 20-46-4L4 56z",
};

// Pips as [x, y], on a card of 100 by 140.
const [LEFT, MIDDLE, RIGHT] = [35, 50, 65];
const pairs = (...ys) => ys.flatMap((y) => [[LEFT, y], [RIGHT, y]]);
const centred = (...ys) => ys.map((y) => [MIDDLE, y]);
const PIPS = {
  2: centred(36, 104),
  3: centred(36, 70, 104),
  4: pairs(36, 104),
  5: [...pairs(36, 104), ...centred(70)],
  6: pairs(36, 70, 104),
  7: [...pairs(36, 70, 104), ...centred(53)],
  8: [...pairs(36, 70, 104), ...centred(53, 87)],
  9: [...pairs(32, 57, 83, 108), ...centred(70)],
  T: [...pairs(32, 57, 83, 108), ...centred(44.5, 95.5)],
};

/** In words, as in "King of hearts, wild". */
export function cardName(printed) {
  if (typeof printed !== "string") return ownName(printed);
  if (printed === "joker" || printed === "stone") return printed === "joker" ? "Joker" : "Stone";
  const [rank, suit] = printed;
  const suitName = SUIT_NAMES[suit] ?? `suit ${suit}`;
  return `${RANK_NAMES[rank] ?? rank} of ${suitName}${printed.endsWith(":wild") ? ", wild" : ""}`;
}

/**
 * A card as wide as --card-width. A `compact` one has a large index, and is legible down to 22 pixels.
 * The class "marked" may be added to it.
 */
export function card(printed, { compact = false } = {}) {
  if (typeof printed !== "string") return ownCard(printed);
  const isSpecial = printed === "joker" || printed === "stone";
  const parts = isSpecial ? special(printed) : (compact ? compactFace : fullFace)(...printed);
  const kind = isSpecial ? printed : `suit-${printed[1]}${printed.endsWith(":wild") ? " wild" : ""}`;
  const face = svg("svg", { viewBox: "0 0 100 140", "aria-hidden": true }, parts);
  const attributes = { role: "img", "aria-label": cardName(printed), "data-card": printed };
  return h("span", { class: `card ${kind}`, ...attributes }, face);
}

export function cardBack() {
  return h("span", { class: "card back", role: "img", "aria-label": "Face-down card" });
}

/** The outline of a card that is still to come. */
export function cardSlot() {
  return h("span", { class: "card slot", "aria-hidden": true });
}

/** Small cards that sit in a line of text or a table. */
export function cardRow(cards) {
  return h("span", { class: "card-row" }, cards.map((each) => card(each, { compact: true })));
}

function shape(name, x, y, size, isUpsideDown = false) {
  const turn = isUpsideDown ? 180 : 0;
  const transform = `translate(${x} ${y}) rotate(${turn}) scale(${size / 100}) translate(-50 -50)`;
  return svg("path", { d: SHAPES[name], transform });
}

function index(rank, x, y, size) {
  const narrow = rank === "T" && { textLength: size * 1.02, lengthAdjust: "spacingAndGlyphs" };
  return svg("text", { x, y, "font-size": size, ...narrow }, rank === "T" ? "10" : rank);
}

function compactFace(rank, suit) {
  return [index(rank, 50, 64, 62), shape(suit, 50, 101, 48)];
}

function fullFace(rank, suit) {
  const corner = (transform) => svg("g", { transform }, index(rank, 14, 24, 21), shape(suit, 14, 36, 14));
  return [corner(null), corner("rotate(180 50 70)"), middle(rank, suit)];
}

function middle(rank, suit) {
  if (rank === "A") return shape(suit, 50, 70, 46);
  if (PIPS[rank]) return PIPS[rank].map(([x, y]) => shape(suit, x, y, 19, y > 70));
  return [
    svg("rect", { class: "court", x: 26, y: 24, width: 48, height: 92, rx: 4 }),
    svg("g", { class: "gilt" }, shape(rank === "J" ? "u" : "crown", 50, 43, rank === "K" ? 26 : 20)),
    svg("text", { class: "initial", x: 50, y: 84, "font-size": 36 }, rank),
    shape(suit, 50, 102, 15),
  ];
}

function special(printed) {
  const title = svg("text", { x: 50, y: 118, "font-size": 21 }, printed.toUpperCase());
  return [shape(printed === "joker" ? "hat" : "rock", 50, 58, 62), title];
}

function ownName({ rank, suit, name, wild }) {
  const suitName = SUITS.includes(suit) ? SUIT_NAMES[suit] : suit;
  const words = rank && suit ? `${rank} of ${suitName}` : [name, rank, suitName].filter(Boolean).join(", ");
  return words + (wild ? ", wild" : "");
}

/** Without both a rank and a suit, it is a slip of paper as wide as its name. */
function ownCard(face) {
  const { printed, rank, suit, suit_place: place, name, wild } = face;
  const tint = TINTS.find((each) => each === suit?.toLowerCase()) ?? TINTS[place % TINTS.length];
  const kind = `${!suit ? "" : [...SUITS, ...EXTRA_SUITS].includes(suit) ? `suit-${suit}` : `tint-${tint}`}${wild ? " wild" : ""}`;
  const attributes = { role: "img", "aria-label": ownName(face), title: name ?? ownName(face), "data-card": printed };
  if (!rank || !suit) return h("span", { class: `card slip ${kind}`, ...attributes }, ownName({ ...face, wild: false }));
  const below = kind.startsWith("suit") ? shape(suit, 50, 101, 48) : word(suit, 112, 30);
  const parts = [word(rank, 68, rank.length > 2 ? 36 : 62), below];
  return h("span", { class: `card ${kind}`, ...attributes }, svg("svg", { viewBox: "0 0 100 140", "aria-hidden": true }, parts));
}

/** Cut short and squeezed to fit the card. */
function word(text, y, size) {
  const letters = [...text].slice(0, 7);
  const squeezed = letters.length * size > 130 && { textLength: 88, lengthAdjust: "spacingAndGlyphs" };
  return svg("text", { x: 50, y, "font-size": size, ...squeezed }, letters.join(""));
}
