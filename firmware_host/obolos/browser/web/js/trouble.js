// The one line that says why something did not happen.

import { $, all, write } from "./dom.js";

const line = $("#trouble");
const home = line.parentElement;
const REMARK_MS = 4000;
let fading;

/** It stays until the next thing is done. */
export function complain(text) {
  clearTimeout(fading);
  const parent = (text && all("dialog[open]").at(-1)) || home; // or a dialog would hide it
  if (line.parentElement !== parent) parent.prepend(line);
  write(line, text);
  line.hidden = !text;
}

export function remark(text) {
  complain(text);
  fading = setTimeout(() => complain(""), REMARK_MS);
}
