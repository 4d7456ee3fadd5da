// The id of this browser's table. It is kept out of the address, as it opens the player's cards.

const KEY = "table";

function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // Storage may be switched off; the game then lasts until a reload.
  }
}

export function keptTable() {
  return withStorage((storage) => storage.getItem(KEY));
}

export function keepTable(id) {
  withStorage((storage) => storage.setItem(KEY, id));
}

/** Another tab may have opened a newer table, which stays. */
export function forgetTable(id) {
  if (keptTable() === id) withStorage((storage) => storage.removeItem(KEY));
}
