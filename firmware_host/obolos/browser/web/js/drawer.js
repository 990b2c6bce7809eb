// Everything that an ordinary game does not need.

import { $, all, fill, make } from "./dom.js";
import { piece } from "./pieces.js";
import { act } from "./wire.js";
import { words } from "./words.js";

const drawer = $("#drawer");
const chosen = (name) => $(`input[name=${name}]:checked`).value;

export function toggleDrawer(open = drawer.hidden) {
  if (open !== drawer.hidden || document.body.matches(".guest")) return;
  drawer.hidden = !open;
  $("#toggle-drawer").setAttribute("aria-expanded", open);
  $(open ? "#drawer h2" : "#more").focus({ preventScroll: true });
}

function inTray(item) {
  const element = piece(item, (id) => act(chosen("how"), { piece: id, at: chosen("at") }));
  element.classList.toggle("spent", item.spent);
  element.classList.toggle("unknown", item.unknown);
  element.title = item.label;
  return element;
}

export function drawTrays(trays) {
  for (const [tray, items] of Object.entries(trays)) fill($(`#tray-${tray}`), items, inTray);
}

function faultSwitch(name, at, once) {
  const place = words.fault[at] ?? words.fault[once ? "once" : "lasting"];
  if (once) {
    const button = make("button", "", place);
    button.onclick = () => act("fault", { name, at, on: true });
    return button;
  }
  const input = make("input", "");
  input.type = "checkbox";
  input.onchange = () => act("fault", { name, at, on: input.checked });
  return make("label", "", input, ` ${place}`);
}

function faultRow({ name, description, once, places }) {
  const switches = places.map((at) => faultSwitch(name, at, once));
  const row = make("fieldset", "", make("legend", "", description), ...switches);
  row.dataset.fault = name;
  return row;
}

export function drawFaults(faults) {
  const list = $("#fault-list");
  // A switch is set in place, so that it keeps the keyboard's focus.
  fill(list, faults.map(({ on, ...fault }) => ({ ...fault, places: Object.keys(on) })), faultRow);
  const states = faults.filter(({ once }) => !once).flatMap(({ on }) => Object.values(on));
  list.querySelectorAll("input").forEach((input, place) => (input.checked = states[place]));
}

export function drawEnrolled(enrolled) {
  $("[data-do=blank]").hidden = !enrolled;
  $("#first-boot").hidden = enrolled;
  if (enrolled) return;
  toggleDrawer(true); // the pieces to enrol are in there
  drawer.scrollTo(0, 0);
}

/** The host of a shared table handles coins, lids and buttons only to enrol them. */
export function drawReach(reach) {
  for (const part of all(".in-reach")) part.hidden = !reach;
}

$("#write-tag").onsubmit = async (event) => {
  event.preventDefault();
  if (await act("write-tag", { name: $("#write-tag input").value })) event.target.reset();
};
$("#by-hand").onchange = ({ target }) => act("by-hand", { on: target.checked });
$("#full-disk").onchange = ({ target }) => act("full-disk", { on: target.checked });
$("#toggle-drawer").onclick = () => toggleDrawer();
$("#close-drawer").onclick = () => toggleDrawer(false);
