// Draws the table as the scene describes it, and passes on what the player does.

import { $, fill, make, write } from "./dom.js";
import { gliding, piece, slot } from "./pieces.js";
import { act } from "./wire.js";
import { words } from "./words.js";

const plays = !document.body.matches(".host");
const bid = plays && ((id) => act("bid", { piece: id }));
const take = plays && ((id) => act("take", { piece: id }));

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

function drawHand(hand) {
  const element = $("#hand");
  const focused = [...element.children].indexOf(document.activeElement);
  fill(element, hand, (coin) => (coin ? piece(coin, bid) : make("span", "gap")));
  if (focused >= 0 && !element.contains(document.activeElement)) {
    const coins = [...element.children];
    const nearest = [...coins.slice(focused), ...coins.slice(0, focused).reverse()];
    nearest.find((coin) => coin.matches("button"))?.focus({ preventScroll: true });
  }
}

function drawStation(element, { shut, pressed, pieces }, onClick) {
  element.classList.toggle("shut", shut);
  element.classList.toggle("pressed", pressed);
  fill($(".well", element), pieces, (item) => piece(item, onClick));
}

export function drawTable({ you, them, row, lids, ended, lopsided }) {
  gliding($("#table"), () => {
    drawSide($("#you"), you, ended);
    drawSide($("#them"), them, ended);
    drawHand(you.hand);
    fill($("#them .hand"), them.hand, (coin) => piece(coin));
    drawStation($("#your-station"), you.pocket, take);
    drawStation($("#their-station"), them.pocket);
    $("#row").classList.toggle("from-right", !row.from_left);
    fill($("#row"), row.cards, slot);
  });
  $("#table").classList.toggle("lidless", !lids);
  $("#them .hand").setAttribute("aria-label", them.hand_label);
  $("#your-station .lid").setAttribute("aria-label", words.lid[you.pocket.shut ? "open" : "shut"]);
  write($("#their-note"), them.note);
  $("#absent").hidden = !them.absent;
  $("#table").classList.toggle("ended", ended);
  $("#ending").hidden = !ended;
  $("#even").hidden = !lopsided;
}

export function drawLeds({ you, them }) {
  for (const [whose, lit] of [["your", you], ["their", them]]) {
    const led = $(`#${whose}-station .led`);
    led.classList.toggle("lit", lit);
    led.setAttribute("aria-label", words.led[whose][lit ? "on" : "off"]);
  }
}

export function drawCaption({ headline, detail }) {
  write($("#caption strong"), headline);
  write($("#caption span"), detail);
}

export function drawTutor(said) {
  fill($("#tutor"), said, ({ headline, detail }) =>
    make("p", "", make("b", "", headline), " ", detail),
  );
}

export const toggleLid = () => act($("#your-station").matches(".shut") ? "open" : "shut");

const push = $("#your-station .push");
push.onpointerdown = (event) => {
  if (event.button !== 0) return;
  push.setPointerCapture(event.pointerId);
  act("press");
};
push.onlostpointercapture = () => act("release");
push.oncontextmenu = (event) => event.preventDefault(); // a long touch is a hold
push.onclick = (event) => {
  if (event.detail === 0) act("tap"); // no pointer made this click
};

$("#your-station .lid").onclick = toggleLid;
push.disabled = $("#your-station .lid").disabled = !plays;
