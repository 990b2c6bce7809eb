// The emulator's hands and pockets, and what a player does with them.

import { $, fill, make, write } from "./dom.js";
import { piece } from "./pieces.js";
import { wireButton } from "./table.js";
import { remark } from "./trouble.js";
import { act } from "./wire.js";
import { words } from "./words.js";

const plays = !document.body.matches(".host");
const bid = plays && ((id) => act("bid", { piece: id }));
const take = plays && ((id) => act("take", { piece: id }));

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

export function drawHands({ you, them }) {
  drawHand(you.hand);
  fill($("#them .hand"), them.hand, (coin) => piece(coin));
  drawStation($("#your-station"), you.pocket, take);
  drawStation($("#their-station"), them.pocket);
  $("#them .hand").setAttribute("aria-label", them.hand_label);
  $("#your-station .lid").setAttribute("aria-label", words.lid[you.pocket.shut ? "open" : "shut"]);
  write($("#their-note"), them.note);
  $("#absent").hidden = !them.absent;
}

export function bidByValue(value) {
  const coin = $(`#hand [data-value="${value}"]`);
  if (coin) return coin.click();
  if ($("#table").hidden || !plays) return;
  const laid = $(`#your-station [data-value="${value}"]`) && !$(".slot.taken:not(:has(.marker))");
  remark(words[value === "1" ? "no_coin" : laid ? "laid" : "spent"].replace("{value}", value));
}

export const toggleLid = () => act($("#your-station").matches(".shut") ? "open" : "shut");

wireButton($("#your-station .push"), "you");
$("#your-station .lid").onclick = toggleLid;
$("#your-station .push").disabled = $("#your-station .lid").disabled = !plays;
