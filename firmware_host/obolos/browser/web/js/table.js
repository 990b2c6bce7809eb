// Draws what every table has: the scores, the row, the captions and the buttons.

import { $, fill, make, write } from "./dom.js";
import { gliding, piece, slot } from "./pieces.js";
import { act } from "./wire.js";
import { words } from "./words.js";

function drawSide(element, side, ended) {
  $(".plate", element).className = `plate ${side.colour}`;
  element.classList.toggle("winner", side.winner);
  write($(".name", element), side.plate.name);
  fill($(".score", element), [side.plate.score], (score) => make("span", "", score));
  write($(".sum", element), side.plate.sum);
  // The screen goes on to other pages, but the plate keeps the rating until the next game.
  if (side.plate.rating || !ended) write($(".rating", element), side.plate.rating);
  fill($(".captured", element), side.captured, (coin) => piece(coin));
}

/** `drawMore` draws whatever else the pieces may glide to or from. */
export function drawTable({ you, them, row, ended, lopsided }, drawMore) {
  gliding($("#table"), () => {
    drawSide($("#you"), you, ended);
    drawSide($("#them"), them, ended);
    $("#row").classList.toggle("from-right", !row.from_left);
    fill($("#row"), row.cards, slot);
    drawMore?.();
  });
  $("#table").classList.toggle("ended", ended);
  $("#ending").hidden = !ended;
  $("#even").hidden = !lopsided;
}

export function drawCaption(element, { headline, detail }) {
  write($("strong", element), headline);
  write($("span", element), detail);
}

export function drawLeds({ you, them }) {
  for (const [whose, lit] of [["your", you], ["their", them]]) {
    const led = $(`#${whose}-station .led`);
    led.classList.toggle("lit", lit);
    led.setAttribute("aria-label", words.led[whose][lit ? "on" : "off"]);
  }
}

export function drawTutor(said) {
  fill($("#tutor"), said, ({ headline, detail }) =>
    make("p", "", make("b", "", headline), " ", detail),
  );
}

/** Make this the button of the seat that is `at` "you" or "them". */
export function wireButton(push, at) {
  push.onpointerdown = (event) => {
    if (event.button !== 0) return;
    push.setPointerCapture(event.pointerId);
    act("press", { at });
  };
  push.onlostpointercapture = () => act("release", { at });
  push.oncontextmenu = (event) => event.preventDefault(); // a long touch is a hold
  push.onclick = (event) => {
    if (event.detail === 0) act("tap", { at }); // no pointer made this click
  };
}
