// A deck as the page edits it: where it came from, and the changes since.

import { post } from "../lib/api.js";
import { EXTRA_SUITS, SUITS } from "../lib/cards.js";
import { SWITCHES } from "./rule-names.js";

const SOURCE_KEYS = ["deck", "deck-seed", "cards", "name"];
export const DECK_KEYS = [...SOURCE_KEYS, "remove", "add", "rules", ...SWITCHES.keys(), "order"];

/** The fields of a deck in an address. The server validates them. */
export function fieldsIn(params, prefix = "") {
  const present = DECK_KEYS.filter((key) => params.has(prefix + key));
  const read = (key, text) => (SWITCHES.has(key) && /^(true|false|)$/.test(text) ? text !== "false" : text);
  return Object.fromEntries(present.map((key) => [key, read(key, params.get(prefix + key))]));
}

export class Deck {
  #fields;
  #edits;
  #copies;

  static async load(fields, signal) {
    return new Deck(fields, await post("deck", fields, signal));
  }

  constructor(fields, { copies, edits, rules, categories }) {
    this.#fields = "cards" in fields ? { ...fields } : { deck: "standard", ...fields };
    this.#edits = new Map(Object.entries(edits));
    this.#copies = new Map(Object.entries(copies));
    this.rules = rules;
    this.categories = categories;
  }

  /** What makes this deck again, for a request or the address. */
  get fields() {
    return { ...this.#fields, remove: this.#listed(-1), add: this.#listed(1) };
  }

  /** The same for decks that differ only in their edits and rules. */
  get source() {
    return JSON.stringify(SOURCE_KEYS.map((key) => this.#fields[key]));
  }

  get name() {
    return this.#fields.name ?? this.#fields.deck ?? "custom";
  }

  get size() {
    return [...this.#copies.values()].reduce((sum, copies) => sum + copies, 0);
  }

  get isEdited() {
    return [...this.#edits.values()].some(Boolean);
  }

  /** The usual four, and any other that it has or had. */
  get suits() {
    const isUsed = (suit) => [...this.#copies.keys()].some((card) => card[1] === suit);
    return [...SUITS, ...EXTRA_SUITS.filter(isUsed)];
  }

  copiesOf(card) {
    return this.#copies.get(card) ?? 0;
  }

  edit(card, change) {
    this.#copies.set(card, this.copiesOf(card) + change);
    this.#edits.set(card, (this.#edits.get(card) ?? 0) + change);
  }

  setRule(key, value) {
    this.#fields[key] = this.rules[key] = value;
  }

  #listed(sign) {
    const changes = [...this.#edits].filter(([, change]) => change * sign > 0);
    const printed = ([card, change]) => (change === sign ? card : `${card}*${change * sign}`);
    return changes.map(printed).join() || undefined;
  }
}
