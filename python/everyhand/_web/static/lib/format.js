// Numbers and words as people read them.

/** Exact at any size: the server sends integers past 2^53 as strings. */
export function integer(value) {
  return BigInt(value).toLocaleString("en-US");
}

export function counted(number, noun) {
  return `${integer(number)} ${noun}${`${number}` === "1" ? "" : "s"}`;
}

export function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
