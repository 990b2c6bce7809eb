// A review, under the table. The last game's stays until this window moves on.

import { $, all } from "./dom.js";
import { hearKeys } from "./keys.js";
import { practise } from "./practice.js";
import { act } from "./wire.js";

const section = $("#review");
const frame = $("iframe", section);
let showing = null;
let latest = null;
let practised = null;

function fit() {
  const page = frame.contentDocument?.documentElement;
  if (page && !frame.hidden) frame.style.height = `${Math.ceil(page.offsetHeight)}px`;
}

function reveal(ready) {
  frame.hidden = !ready;
  $("p", section).hidden = ready;
  fit();
}

function show(address) {
  if (address === showing) return;
  showing = address;
  section.hidden = !address;
  reveal(false);
  if (address) frame.contentWindow.location.replace(address); // leaves the Back button alone
}

export function openReview(address) {
  show(address);
  section.focus({ preventScroll: true });
  section.scrollIntoView();
}

/** `news` is the last game's, from its end until the next game's first result. */
export function drawReview(news) {
  if (news?.fresh) show(news.address);
  else if (showing === latest && news?.address !== latest) show(null);
  latest = news?.address ?? null;
}

/** `address` is the review of the game that is being practised. The practice ends back at it. */
export function drawPractised(address) {
  const left = address ? null : practised;
  practised = address;
  if (!left) return;
  const underWay = $("#row .taken") && $("#ending").hidden;
  if (underWay) show(left);
  else openReview(left);
}

frame.onload = () => {
  // The table's page has the links and the switch.
  for (const link of all(".top, .signpost a", frame.contentDocument)) link.remove();
  reveal(true);
  hearKeys(frame.contentWindow);
  frame.contentDocument.addEventListener("click", (event) => {
    const link = event.target.closest("a.retry");
    if (!link) return;
    event.preventDefault();
    practise(link.hash);
  });
  // A part of the review may unfold.
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(frame.contentDocument.body);
};
new ResizeObserver(() => requestAnimationFrame(fit)).observe(section);

for (const action of ["again", "mirror"]) {
  $(`#${action}`).onclick = async () => {
    if (await act(action)) $("#close-review").click();
  };
}
$("#close-review").onclick = () => show(null);
$("#to-review").onclick = (event) => {
  event.preventDefault();
  openReview(latest);
};
