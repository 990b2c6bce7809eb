// The chooser. It shows the table's stored opponent, and asks before anything would be lost.

import { $, fill, make, write } from "./dom.js";
import { act } from "./wire.js";

const chooser = $("#opponent");
const question = $("#question");
let stored = "";
let losses = {};
let wanted = "";

export function drawOpponent(opponent) {
  chooser.value = stored = opponent;
}

/** `news` has the sentences to show for each opponent who needs a question. */
export function drawLosses(news) {
  losses = news;
  if (!question.open) return;
  if (wanted === stored) question.close();
  else listLosses();
}

function listLosses() {
  fill($("ul", question), losses[wanted] ?? [], (loss) => make("li", "", loss));
}

function choose(opponent) {
  chooser.value = stored;
  wanted = opponent;
  if (!losses[wanted]) return act("opponent", { name: wanted });
  write($("#newcomer"), $(`option[value=${wanted}]`, chooser).textContent);
  listLosses();
  question.showModal();
}

chooser.onchange = () => choose(chooser.value);
$("#take-seat").onclick = () => choose("person");
$("#change").onclick = () => act("opponent", { name: wanted });
