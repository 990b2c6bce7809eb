// "Try again from here". A review's link holds the position after its #.

import { askFirst } from "./dialogs.js";
import { $, fill, make } from "./dom.js";
import { act } from "./wire.js";

const losses = $("#practice-losses");

export function drawPractice(practising) {
  document.body.classList.toggle("practising", practising);
  $("#practice").hidden = !practising;
}

export function drawPracticeLosses(sentences) {
  fill(losses, sentences, (loss) => make("li", "", loss));
}

export function practise(hash) {
  const { game, round, colour } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  if (!game) return;
  async function start() {
    if (!(await act("practise", { game: Number(game), round: Number(round), colour }))) return;
    $("main").focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  if (losses.children.length) askFirst($("#practise"), start);
  else start();
}

/** The review may have been opened by itself, and have led here. */
export function practiseIfLinked() {
  const { hash, pathname, search } = location;
  history.replaceState(null, "", pathname + search);
  practise(hash);
}
