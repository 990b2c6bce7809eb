// The keyboard's focus never falls to the page's body, where Tab would start again from the top.

import { $, all } from "./dom.js";

const REGIONS = "dialog, #drawer, .bar";
let last = null;
let region = null;

const shown = (element) => element?.getClientRects().length > 0 && !element.disabled;

function note() {
  if (document.activeElement === document.body) return;
  last = document.activeElement;
  region = last.closest(REGIONS);
}

/** If what had the focus has gone, give it to the nearest thing that is sure to stay. */
export function keepFocus() {
  const active = document.activeElement;
  if (active !== document.body && shown(active)) return note();
  if (active === document.body && shown(last)) return; // a click on nothing
  const around = all("dialog[open]").at(-1) ?? region;
  const heir = around && all("h2[tabindex], #more", around).findLast(shown);
  (heir ?? $("main")).focus({ preventScroll: true });
}

addEventListener("focusin", note);
addEventListener("click", keepFocus);
addEventListener("keydown", keepFocus);
addEventListener("close", keepFocus, true);
