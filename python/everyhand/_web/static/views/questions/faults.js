// Puts an error under the field that it is about.

/**
 * A message starts with what it is about, as in "definition high: unknown word". Each panel's
 * `fieldFor(label, message)` may claim it. `elsewhere` is the notice for the rest.
 */
export function faults(...panels) {
  return (elsewhere) => {
    function clear() {
      for (const each of [elsewhere, ...panels]) each.clear();
    }

    function error(message, place) {
      const [, label = "", rest = message] = message.match(/^((?:definition |category )?[\p{L}\p{N}_ -]+): (.*)$/su) ?? [];
      const claim = (name) => panels.map((each) => each.fieldFor(name, message, place)).find(Boolean);
      const labelled = label && claim(label);
      clear();
      (labelled || claim("") || elsewhere).error(labelled ? rest : message, place);
    }

    return { clear, error };
  };
}
