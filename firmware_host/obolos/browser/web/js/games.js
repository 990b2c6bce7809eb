// The list of past games. Each opens its review.

import { putRight } from "./book.js";
import { $, make } from "./dom.js";
import { openReview } from "./review.js";
import { read } from "./wire.js";

const dialog = $("#games");
const list = $(".lines", dialog);
const earlier = $("#earlier");

function line(game) {
  const { title, scores, notes, review } = game;
  const button = make("button", "line", make("b", "", title), " ", make("span", "", scores));
  if (notes) button.append(" ", make("small", "", notes));
  button.onclick = () => {
    dialog.close();
    openReview(review);
  };
  const amend = $("template", dialog).content.firstElementChild.cloneNode(true);
  amend.onclick = () => putRight(game);
  return make("li", "", button, amend);
}

async function load(before) {
  earlier.onclick = null;
  const found = await read("games", before && { before });
  if (!found) return;
  const lines = found.games.map(line);
  list.replaceChildren(...(before ? list.children : []), ...lines);
  if (before) lines[0]?.firstChild.focus();
  $("#no-games").hidden = list.children.length > 0;
  earlier.hidden = !found.before;
  earlier.onclick = () => load(found.before);
}

const mending = $("#mending");
mending.onclick = () => mending.setAttribute("aria-pressed", mending.matches("[aria-pressed=false]"));
dialog.addEventListener("close", () => mending.setAttribute("aria-pressed", false));
dialog.addEventListener("opened", () => load());
