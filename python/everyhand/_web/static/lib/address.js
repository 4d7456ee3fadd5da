// The address of a view: #/name?key=value. A plus sign is itself, as ranges such as QQ+ need,
// and not a space, so lists of cards are written with commas.

/** [name, params]. The name is undefined if the address has none. */
export function readAddress(hash) {
  const [, name, query = ""] = hash.match(/^#\/(\w+)\/?\??(.*)$/s) ?? [];
  return [name, new URLSearchParams(query.replaceAll("+", "%2B"))];
}

/** Blank fields are left out, and a list repeats its key. */
export function writeAddress(name, fields) {
  const given = Object.entries(fields)
    .flatMap(([key, values]) => [values].flat().map((value) => [key, value]))
    .filter(([, value]) => value != null && value !== "");
  const query = `${new URLSearchParams(given)}`.replaceAll("+", "%20");
  return `#/${name}?${query.replaceAll(/%3A|%2B|%2C|%3D/g, (code) => decodeURIComponent(code))}`;
}
