// A button that acts once for each deliberate press.

import { button } from "../../lib/controls.js";

/** The answer can come so soon that a double click, or a held key, would play the next turn too. */
export function once(label, action, kind) {
  const press = ({ currentTarget, detail: clicks }) => clicks < 2 && currentTarget.ariaDisabled !== "true" && action();
  const onkeydown = (event) => event.repeat && event.key === "Enter" && event.preventDefault();
  return button(label, press, { kind, onkeydown });
}
