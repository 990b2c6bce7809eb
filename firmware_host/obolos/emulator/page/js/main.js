// Hands each changed part of the scene to whatever draws it. No rule of the game lives in the page.

import { sound } from "./buzzer.js";
import { $, write } from "./dom.js";
import { drawBox, drawEnrolled, drawFaults, toggleDrawer } from "./drawer.js";
import "./keys.js";
import { drawScreen } from "./oled.js";
import { drawReview } from "./review.js";
import { drawCaption, drawLeds, drawTable } from "./table.js";
import { act, listen } from "./wire.js";

function complain(text) {
  write($("#trouble"), text);
  $("#trouble").hidden = !text;
}

const PARTS = {
  seated(seated) {
    $("#table").hidden = !seated;
    $("#taken").hidden = seated;
    $("#toggle-drawer").hidden = !seated;
    if (!seated) toggleDrawer(false);
  },
  opponent: (opponent) => ($("#opponent").value = opponent),
  by_hand: (on) => ($("#by-hand").checked = on),
  full_disk: (on) => ($("#full-disk").checked = on),
  enrolled: drawEnrolled,
  tone: sound,
  leds: drawLeds,
  screen: drawScreen,
  caption: drawCaption,
  box: drawBox,
  faults: drawFaults,
  review: drawReview,
  table: drawTable,
};

listen((changes) => {
  for (const [part, draw] of Object.entries(PARTS)) if (part in changes) draw(changes[part]);
}, complain);

$("#opponent").onchange = ({ target }) => act("opponent", { name: target.value });
$("#take-seat").onclick = () => act("opponent", { name: "person" });
$("#open-help").onclick = () => $("#help").showModal();
