// Named players: adding, renaming, seating and removing them.

import { drawSides } from "./book.js";
import { askFirst } from "./dialogs.js";
import { $, all, fill, write } from "./dom.js";
import { act } from "./wire.js";
import { words } from "./words.js";

const dialog = $("#players");
const seats = all("#seating select");
const NOBODY = 0;
let latest;

function onName(form, use) {
  form.onsubmit = (event) => {
    event.preventDefault();
    use($("input", form));
  };
}

function merge(name) {
  const [question, into] = [$("#merge"), $("#merge select")];
  const others = latest.roster.filter((each) => each.name !== name);
  write($("#merged"), name);
  fill(into, others, (each) => new Option(each.name, each.name));
  askFirst(question, () => act("merge-players", { name, into: into.value }));
}

function line({ id, name }) {
  const item = $("template", dialog).content.firstElementChild.cloneNode(true);
  const [details, form] = [$("details", item), $("form", item)];
  // The heading shows only the stored name. What was typed and not saved goes when it is folded.
  write($("summary bdi", item), ($("input", item).defaultValue = name));
  details.ontoggle = () => details.open || form.reset();
  onName(form, async (field) => {
    if (await act("rename-player", { player: id, name: field.value })) details.open = false;
  });
  $(".merge", item).onclick = () => merge(name);
  $(".remove", item).onclick = () => {
    write($("#leaver"), name);
    askFirst($("#removal"), () => act("remove-player", { name }));
  };
  return item;
}

export function drawPlayers(players) {
  const { roster, seated } = (latest = players);
  const choices = [{ id: NOBODY, name: words.unnamed }, ...roster];
  fill($(".lines", dialog), roster, line);
  drawSides(roster);
  for (const select of seats) {
    const id = seated[select.dataset.at];
    fill(select, choices, (each) => new Option(each.name, each.id));
    select.value = roster.some((each) => each.id === id) ? id : NOBODY;
    select.parentElement.hidden = id === undefined;
  }
  $("#seating").hidden = !roster.length;
}

export function offerSeats(offered) {
  for (const select of seats) select.disabled = !offered;
  $("#seating small").hidden = offered;
}

dialog.addEventListener("close", () => {
  for (const details of all("details", dialog)) details.open = false;
  $("#new-player").reset();
});
onName($("#new-player"), async (field) => {
  const name = field.value;
  if ((await act("add-player", { name })) && field.value === name) field.value = "";
});
for (const select of seats) {
  select.onchange = async () => {
    const seating = { player: Number(select.value), at: select.dataset.at };
    if (!(await act("seat-player", seating))) drawPlayers(latest);
  };
}
