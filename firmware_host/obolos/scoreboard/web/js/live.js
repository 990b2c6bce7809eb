// Follows the table. Each message is whole, so the page is right again after any gap.

import { localiseDates } from "./frame.js";
import { hush, resume, say, setSpeaking, speaking, takeBack } from "./voice.js";

const SILENCE = 40_000;  // ms: the server sends something every 15 s
const PAUSES = [500, 1000, 2000, 5000];  // before each try at reconnecting
const $ = (selector) => document.querySelector(selector);

const language = new URLSearchParams(location.search).get("language");

let line = null;
let timer = null;
let failures = 0;
let shown = null;
let listed = null;  // the edition of the standings and games that the page shows

function connect() {
  hangUp();
  line = new EventSource(language ? `/live?${new URLSearchParams({ language })}` : "/live");
  line.onerror = lost;
  listed = null;
  line.onmessage = ({ data }) => {
    failures = 0;
    after(SILENCE, lost);
    const message = JSON.parse(data);
    if (message) show(message);
  };
  after(SILENCE, lost);
}

function hangUp() {
  line?.close();
  line = null;
  clearTimeout(timer);
}

// A browser's own retrying gives up at the first refusal, and never notices a silent line.
function lost() {
  hangUp();
  if (failures === 1 && $("#offline").hidden) {
    $("#offline").hidden = false;
    if (speaking()) say([$("#offline").textContent], true);
  }
  after(PAUSES[Math.min(failures++, PAUSES.length - 1)], connect);
}

function after(ms, then) {
  clearTimeout(timer);
  timer = setTimeout(then, ms);
}

function show(message) {
  for (const [name, html] of Object.entries(message.parts)) {
    const part = $(`#${name}-part`);
    if (part && html !== shown?.parts[name]) replace(part, html);
  }
  if ($("#lists") && listed !== message.edition) fetchLists((listed = message.edition));
  const revealed = shown && message.game === shown.game && message.rounds > shown.rounds;
  $("#game-part")?.classList.toggle("revealed", Boolean(revealed));
  if (!shown ? speaking() : !$("#offline").hidden) say(message.summary, true);
  else if (shown && message.version !== shown.version) tellNews(message, revealed);
  $("#offline").hidden = true;
  shown = message;
}

// A new deal waits for the last game's end to be told. A result, or another row, waits for nothing.
function tellNews(message, revealed) {
  const cut = takeBack(shown.names.filter((name) => !message.names.includes(name)));
  const sameRow = message.row === shown.row;
  const news = message.since === shown.version ? message.news : message.summary;
  const again = cut && sameRow && !revealed ? message.ahead : [];
  takeBack(again);
  say([...news, ...again], revealed || !(sameRow || shown.rounds));
}

/** The standings and the games are too long for every message, so their pages ask again. */
async function fetchLists(edition) {
  const html = await fetch(location).then((reply) => reply.text()).catch(() => "");
  const fresh = new DOMParser().parseFromString(html, "text/html").querySelector("#lists");
  if (edition !== listed) return;
  if (!fresh) return lost();
  localiseDates(fresh);
  if (fresh.innerHTML !== $("#lists").innerHTML) replace($("#lists"), fresh.innerHTML);
}

function replace(part, html) {
  const focused = part.contains(document.activeElement) && document.activeElement.href;
  part.innerHTML = html;
  [...part.querySelectorAll("a")].find(({ href }) => href === focused)?.focus({ preventScroll: true });
}

const tell = (what) => shown && say(shown[what], true);
$("#speak").onclick = () => {
  setSpeaking(!speaking());
  if (speaking()) tell("summary");
};
for (const [button, what] of [["#again", "summary"], ["#left", "left"]]) {
  $(button).onclick = () => tell(what);
}
$("#voice").hidden = false;

await resume();

// A browser has only six connections to one server, so a tab that nobody heeds gives its up.
function heed() {
  if (document.hidden && !speaking()) hangUp();
  else if (!line) connect();
}
document.addEventListener("visibilitychange", heed);
addEventListener("online", connect);
addEventListener("pagehide", () => {
  hangUp();
  hush();
});
addEventListener("pageshow", heed);
connect();
