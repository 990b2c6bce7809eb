// Passes each changed part of the scene to whatever draws it. No rule of the game lives in the page.

import { sound } from "./buzzer.js";
import { showRulesOnce } from "./dialogs.js";
import { $, all, write } from "./dom.js";
import { drawEnrolled, drawFaults, drawReach, drawTrays, toggleDrawer } from "./drawer.js";
import { keepFocus } from "./focus.js";
import "./games.js";
import "./language.js";
import { drawScreen } from "./oled.js";
import { drawLosses, drawOpponent } from "./opponent.js";
import { drawSettings } from "./options.js";
import { drawPlayers, offerSeats } from "./players.js";
import { drawPractice, drawPracticeLosses, practiseIfLinked } from "./practice.js";
import { drawReview } from "./review.js";
import { drawCaption, drawLeds, drawTable, drawTutor } from "./table.js";
import { act, listen } from "./wire.js";

const PARTS = {
  title: (title) => (document.title = title),
  showing(showing) {
    for (const each of all(".showing")) each.hidden = each.id !== showing;
    $("#toggle-drawer").hidden = showing !== "table";
    if (showing !== "table") toggleDrawer(false);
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
  by_hand: (on) => ($("#by-hand").checked = on),
  full_disk: (on) => ($("#full-disk").checked = on),
  enrolled: drawEnrolled,
  reach: drawReach,
  tone: sound,
  leds: drawLeds,
  screen: drawScreen,
  screen_label: (label) => $("#oled").setAttribute("aria-label", label),
  caption: drawCaption,
  tutor: drawTutor,
  trays: drawTrays,
  faults: drawFaults,
  faults_on: (text) => write($("#fault-count"), text),
  review: drawReview,
  table: drawTable,
};

listen((changes) => {
  for (const [part, draw] of Object.entries(PARTS)) if (part in changes) draw(changes[part]);
  if ("showing" in changes) practiseIfLinked();
  keepFocus();
});

for (const button of all("[data-do]")) {
  button.onclick = () => act(button.dataset.do, { at: button.dataset.at });
}
showRulesOnce();
