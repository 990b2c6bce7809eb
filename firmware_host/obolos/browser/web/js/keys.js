// The keyboard. The rules dialog lists these keys.

import { $ } from "./dom.js";
import { toggleDrawer } from "./drawer.js";
import { toggleLid } from "./table.js";
import { remark } from "./trouble.js";
import { act } from "./wire.js";
import { words } from "./words.js";

let pressing = false;

function setButton(down) {
  if (down !== pressing) act(down ? "press" : "release");
  pressing = down;
}

function bid(value) {
  const coin = $(`#hand [data-value="${value}"]`);
  if (coin) return coin.click();
  if ($("#table").hidden || document.body.matches(".host")) return;
  const laid = $(`#your-station [data-value="${value}"]`) && !$(".slot.taken:not(:has(.marker))");
  remark(words[value === "1" ? "no_coin" : laid ? "laid" : "spent"].replace("{value}", value));
}

const KEYS = {
  l: toggleLid,
  e: () => act("empty"),
  b: () => setButton(true),
  m: () => act("hold"),
  n: () => $("#ending").hidden || $("#again").click(),
  d: () => toggleDrawer(),
  escape: () => toggleDrawer(false),
  "?": () => $("[data-opens=help]").click(),
};

function onKey(event) {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if ($("dialog[open]") || event.target.matches("input[type=text]")) return;
  const key = event.key.toLowerCase();
  if (/^\d$/.test(key)) bid(key === "0" ? "10" : key);
  else if (Object.hasOwn(KEYS, key)) KEYS[key]();
  else return;
  event.preventDefault();
}

/** The review is a window of its own, which hears the keys while it has the focus. */
export function hearKeys(target) {
  target.addEventListener("keydown", onKey);
  target.addEventListener("keyup", ({ key }) => key.toLowerCase() === "b" && setButton(false));
  target.addEventListener("blur", () => setButton(false));
}

hearKeys(window);
