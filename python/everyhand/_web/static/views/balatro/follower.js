// Follows the installed game, by asking the server whether it has saved again.

import { ApiError, post } from "../../lib/api.js";
import { toggle } from "../../lib/controls.js";
import { capitalized } from "../../lib/format.js";

const POLL_MS = 200;
// A save that is still unreadable after so many polls is not merely half written.
const PATIENCE = 4;
const MEANING = "Answers again after every move";

/** `onsave(save)` gets each new save. `ontoggle` is called when the user turns it on or off. */
export function follower(onsave, ontoggle) {
  let isOn = false;
  let controller = null;
  const control = toggle("Follow the game", MEANING, (on) => {
    (on ? start : stop)();
    ontoggle();
  });
  const status = control.element.querySelector("small");

  function say(trouble) {
    status.textContent = trouble ? capitalized(trouble) : MEANING;
    status.classList.toggle("waiting", Boolean(trouble));
  }

  async function poll(signal) {
    let [last, polls] = [{}, 0];
    while (!signal.aborted) {
      try {
        const news = await post("balatro/watch", { seen: last.stamp }, signal);
        if (news.stamp) [last, polls] = [news, 0];
        if (news.save) onsave(news.save);
        const stale = last.age && `this save is over ${last.age} old`;
        say(polls++ >= PATIENCE && last.waiting ? `waiting: ${last.waiting}` : stale);
      } catch (error) {
        if (signal.aborted) return;
        if (!(error instanceof ApiError)) throw error;
        say(error.message);
      }
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  function start() {
    pause();
    control.set((isOn = true));
    poll((controller = new AbortController()).signal);
  }

  function pause() {
    controller?.abort();
    say(null);
  }

  function stop() {
    pause();
    control.set((isOn = false));
  }

  return { element: control.element, isOn: () => isOn, start, pause, stop };
}
