// The keyboard. The rules dialog lists these keys.

import { $ } from "./dom.js";
import { act } from "./wire.js";

/** What each key does. Each kind of table adds its own. */
export const KEYS = {
  n: () => $("#ending").hidden || $("#again").click(),
  "?": () => $("[data-opens=help]").click(),
};
const held = new Map(); // the keys that are holding a button down, each with its seat

/** A key that is that seat's button, for as long as it is held. */
export function buttonKey(key, at) {
  KEYS[key] = () => {
    held.set(key, at);
    act("press", { at });
  };
}

function letGo(key) {
  const at = held.get(key);
  if (held.delete(key)) act("release", { at });
}

function onKey(event) {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if ($("dialog[open]") || event.target.matches("input[type=text]")) return;
  const key = event.key.toLowerCase();
  if (!Object.hasOwn(KEYS, key)) return;
  KEYS[key]();
  event.preventDefault();
}

/** The review is a window of its own, which hears the keys while it has the focus. */
export function hearKeys(target) {
  target.addEventListener("keydown", onKey);
  target.addEventListener("keyup", ({ key }) => letGo(key.toLowerCase()));
  target.addEventListener("blur", () => [...held.keys()].forEach(letGo));
}

hearKeys(window);
