// The page of `obolos laptop`: both halves of the screen, side by side, and both buttons.

import { $, all, fill, make, write } from "./dom.js";
import { buttonKey } from "./keys.js";
import { start } from "./main.js";
import { drawScreen } from "./oled.js";
import { drawCaption, wireButton } from "./table.js";
import { act } from "./wire.js";

const halves = all(".half");

function button(text, onClick) {
  const element = make("button", "", text);
  element.onclick = onClick;
  return element;
}

function drawReader(element, reader, at) {
  element.hidden = !reader;
  if (!reader) return;
  write($("h3", element), reader.headline);
  write($("p", element), reader.advice);
  fill($(".ports", element), reader.ports, ({ name, label }) =>
    button(label, () => act("port", { name, at })),
  );
}

function drawStations(stations) {
  for (const half of halves) {
    const { at } = half.dataset;
    const { colour, name, faces, screen, screen_label, caption, reader } = stations[at];
    const canvas = $("canvas", half);
    half.className = `half ${colour}`;
    for (const each of [half, $(`#${at}`)]) each.setAttribute("aria-label", name);
    write($(`#seating [data-at=${at}]`).previousElementSibling, stations[at].side);
    canvas.hidden = !screen;
    canvas.setAttribute("aria-label", screen_label);
    if (screen) drawScreen(canvas, screen);
    drawCaption($(".caption", half), caption);
    drawReader($(".reader", half), reader, at);
    write($(".dealer p", half), faces);
    $(".dealer", half).setAttribute("aria-label", faces);
  }
}

function drawDealers(cards) {
  for (const half of halves) {
    $(".dealer", half).hidden = !cards;
    fill($(".values", half), cards ?? [], ({ value, dealt }) => {
      const card = button(String(value), () => act("lay-card", { value, at: half.dataset.at }));
      card.disabled = dealt;
      return card;
    });
  }
}

// Nobody touches the laptop during a game, so it would put its screen to sleep.
let awake = false;
let wakeLock = null;
async function keepAwake() {
  (await wakeLock)?.release();
  wakeLock = awake && !document.hidden ? navigator.wakeLock?.request().catch(() => null) : null;
}
document.addEventListener("visibilitychange", keepAwake);

// A browser is silent until it has been touched, and any touch will do.
$("#unmute").hidden = !$("#sound").checked;
for (const touch of ["click", "keydown"]) addEventListener(touch, () => ($("#unmute").hidden = true));

for (const half of halves) wireButton($(".push", half), half.dataset.at);
buttonKey("arrowleft", "you");
buttonKey("arrowright", "them");

start({
  stations: drawStations,
  to_deal: drawDealers,
  enrolling(enrolling) {
    $("#enrolling").hidden = !enrolling;
    $("#table").classList.toggle("enrolling", enrolling);
  },
  awake(now) {
    awake = now;
    keepAwake();
  },
});
