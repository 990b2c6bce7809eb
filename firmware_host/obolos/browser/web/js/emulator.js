// The page of `obolos emulate`: one seat, with its hand of coins, and the drawer.

import { $, write } from "./dom.js";
import { drawEnrolled, drawFaults, drawReach, drawTrays, toggleDrawer } from "./drawer.js";
import { bidByValue, drawHands, toggleLid } from "./hands.js";
import { KEYS, buttonKey } from "./keys.js";
import { PARTS, start } from "./main.js";
import { drawScreen } from "./oled.js";
import { drawCaption, drawTable } from "./table.js";
import { act, seat } from "./wire.js";

$("#oled").classList.toggle("turned", seat === "far");

for (const digit of "0123456789") KEYS[digit] = () => bidByValue(digit === "0" ? "10" : digit);
buttonKey("b", "you");
Object.assign(KEYS, {
  l: toggleLid,
  e: () => act("empty"),
  m: () => act("hold"),
  d: () => toggleDrawer(),
  escape: () => toggleDrawer(false),
});

start({
  showing(showing) {
    PARTS.showing(showing);
    const inReach = ["table", "off"].includes(showing);
    $("#toggle-drawer").hidden = !inReach;
    if (!inReach) toggleDrawer(false);
  },
  table: (table) => drawTable(table, () => drawHands(table)),
  lids: (lids) => $("#table").classList.toggle("lidless", !lids),
  screen: (screen) => drawScreen($("#oled"), screen),
  screen_label: (label) => $("#oled").setAttribute("aria-label", label),
  caption: (caption) => drawCaption($("#caption"), caption),
  by_hand: (on) => ($("#by-hand").checked = on),
  full_disk: (on) => ($("#full-disk").checked = on),
  enrolled: drawEnrolled,
  reach: drawReach,
  trays: drawTrays,
  faults: drawFaults,
  faults_on: (text) => write($("#fault-count"), text),
});
