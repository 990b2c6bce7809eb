// Passes each changed part of the scene to whatever draws it. No rule of the game lives in the page.

import { sound } from "./buzzer.js";
import { showRulesOnce } from "./dialogs.js";
import { $, all, rest, write } from "./dom.js";
import { keepFocus } from "./focus.js";
import "./games.js";
import "./language.js";
import { drawLosses, drawOpponent } from "./opponent.js";
import { drawSettings } from "./options.js";
import { drawPlayers, offerSeats } from "./players.js";
import { drawPractice, drawPracticeLosses, practiseIfLinked } from "./practice.js";
import { drawPractised, drawReview } from "./review.js";
import { drawLeds, drawTable, drawTutor } from "./table.js";
import { act, listen } from "./wire.js";

export const PARTS = {
  title: (title) => (document.title = title),
  showing(showing) {
    for (const each of all(".showing")) each.hidden = each.id !== showing;
  },
  actions(offered) {
    for (const each of all("[data-action]")) each.hidden = !offered.includes(each.dataset.action);
    offerSeats(offered.includes("seat-player"));
  },
  opponent: drawOpponent,
  losses: drawLosses,
  practice: drawPractice,
  practice_losses: drawPracticeLosses,
  settings: drawSettings,
  players: drawPlayers,
  scoreboard(url) {
    $("#scoreboard").hidden = !url;
    if (url) $("#scoreboard").href = url;
  },
  tone: sound,
  leds: drawLeds,
  tutor: drawTutor,
  leg: (text) => write($("#leg"), text),
  review: drawReview,
  table: drawTable,
  practised: drawPractised,
};

/** `own` has the parts that only this kind of table has, or draws in its own way. */
export function start(own) {
  const parts = Object.entries({ ...PARTS, ...own });
  listen((changes) => {
    for (const [part, draw] of parts) if (part in changes) draw(changes[part]);
    if ("showing" in changes) practiseIfLinked();
    keepFocus();
  });
  for (const button of all("[data-do]")) {
    button.onclick = () => act(button.dataset.do, { at: button.dataset.at });
  }
  // These go away once they have worked, so a second click could only be refused.
  for (const button of all("main button:is([data-action], [data-do], .primary)")) {
    button.addEventListener("click", () => rest(button));
  }
  showRulesOnce();
}
