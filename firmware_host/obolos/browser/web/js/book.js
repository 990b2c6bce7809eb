// Putting the game book right: a game played on paper, and who played a stored one.

import { open } from "./dialogs.js";
import { $, all, fill, make, write } from "./dom.js";
import { act } from "./wire.js";
import { words } from "./words.js";

const paper = $("#paper");
const amend = $("#amend");
const pieces = all("fieldset button", paper);
const ROUNDS = $("fieldset", paper).elements.length;

let rounds = []; // each has the three buttons that were clicked for it
let chosen = {};

export function drawSides(roster) {
  const choices = [["", words.unnamed], ...roster.map(({ name }) => [name, name])];
  for (const select of all("[data-side]")) {
    const { value } = select;
    fill(select, choices, ([name, label]) => new Option(label, name));
    select.value = choices.some(([name]) => name === value) ? value : "";
  }
}

const changed = () => $("#games").dispatchEvent(new Event("opened"));

function isUsedUp(button) {
  const { part } = button.parentElement.dataset;
  const uses = rounds.filter((round) => round[part].value === button.value).length;
  return uses >= (button.dataset.stock ?? 1);
}

function drawPaper() {
  for (const button of pieces) {
    button.disabled = isUsedUp(button);
    button.setAttribute("aria-pressed", Object.values(chosen).includes(button));
  }
  const copy = ({ className, value }) => make("span", className, value);
  const lines = rounds.map(({ card, gold, silver }) => {
    const line = make("li", "", ...[card, gold, silver].map(copy));
    line.firstChild.classList.add(`faces-${card.dataset.faces}`);
    return line;
  });
  $("ol", paper).replaceChildren(...lines);
  $("#paper-back").disabled = !rounds.length;
  $(".primary", paper).disabled = rounds.length < ROUNDS;
}

for (const button of pieces) {
  button.onclick = () => {
    chosen[button.parentElement.dataset.part] = button;
    if (chosen.card && chosen.gold && chosen.silver) [rounds, chosen] = [[...rounds, chosen], {}];
    drawPaper();
  };
}
$("#paper-back").onclick = () => {
  [rounds, chosen] = [rounds.slice(0, -1), {}];
  drawPaper();
};
$(".primary", paper).onclick = async ({ target }) => {
  const record = {
    deal: rounds.map(({ card }) => card.value + card.dataset.faces).join(" "),
    bids: rounds.map(({ gold, silver }) => [Number(gold.value), Number(silver.value)]),
  };
  const [gold, silver] = all("select", paper).map((select) => select.value);
  target.disabled = true; // a second click would add it twice
  if (await act("add-game", { record, gold, silver })) {
    rounds = [];
    paper.close();
    changed();
  }
  drawPaper();
};
drawPaper();

/** `sides` has a name, or "", for each colour that a person played. */
export function putRight({ number: game, title, sides, void: wasVoid }) {
  const [selects, voided] = [all("select", amend), $("input", amend)];
  write($("h2", amend), title);
  for (const select of selects) {
    select.parentElement.hidden = !(select.dataset.side in sides);
    select.value = sides[select.dataset.side] ?? "";
  }
  voided.checked = wasVoid;
  $(".primary", amend).onclick = async () => {
    const others = selects.filter(({ dataset, value }) => value !== (sides[dataset.side] ?? ""));
    const names = Object.fromEntries(others.map(({ dataset, value }) => [dataset.side, value]));
    if (!(await act("assign-game", { game, ...names }))) return;
    if (await act("void-game", { game, undo: !voided.checked })) amend.close();
    changed();
  };
  open(amend);
}
