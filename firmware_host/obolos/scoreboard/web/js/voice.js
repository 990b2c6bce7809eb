// Says sentences aloud, or else hands them to a screen reader: never both.

const button = document.querySelector("#speak");
const said = document.querySelector("#said");
const troubles = { mute: document.querySelector("#no-voice"), stopped: document.querySelector("#stopped") };
const language = document.documentElement.lang;
const synthesis = window.speechSynthesis;
const START_MS = 3000; // A voice that has not begun by then has been held back.
const VOICES_MS = 1500;

export const speaking = () => button.getAttribute("aria-pressed") === "true";

const voices = () => synthesis?.getVoices() ?? [];
voices(); // Some browsers begin to load them only now.

// A remote voice is sent the names and the bids, so it is used only after a yes.
const remoteAllowed = () => Boolean(sessionStorage.getItem("remote voice"));

function localVoice() {
  const tongue = (code) => code.toLowerCase().split(/[-_]/)[0];
  const local = voices().filter((it) => it.localService && tongue(it.lang) === tongue(language));
  return local.find((it) => it.default) ?? local[0];
}

export function setSpeaking(on) {
  if (on && synthesis && !localVoice() && !remoteAllowed()) {
    on = confirm(button.dataset.question);
    if (on) sessionStorage.setItem("remote voice", "allowed");
  }
  button.setAttribute("aria-pressed", on);
  sessionStorage.setItem("speak", on);
  for (const trouble of Object.values(troubles)) trouble.hidden = true;
  if (!on) hush();
  stayAwake();
}

/** Speak on, if this tab spoke on its last page. A browser may insist on a new press first. */
export async function resume() {
  if (sessionStorage.getItem("speak") !== "true" || !synthesis) return;
  if (!voices().length) {
    await new Promise((loaded) => {
      synthesis.addEventListener("voiceschanged", loaded);
      setTimeout(loaded, VOICES_MS);
    });
  }
  button.setAttribute("aria-pressed", true);
  stayAwake();
}

// The browser is given one sentence at a time, so that the rest can still be taken back.
let current = null;
let waiting = [];

/** `urgent` cuts off whatever is still being said. */
export function say(sentences, urgent) {
  if (!sentences.length) return;
  if (!speaking()) return forScreenReaders(sentences);
  if (urgent) hush();
  waiting.push(...sentences);
  if (!current) sayNext();
}

/** Take back the sentences that have not yet begun and hold any of these texts. True if any did. */
export function takeBack(texts) {
  const before = waiting.length;
  waiting = waiting.filter((sentence) => !texts.some((text) => sentence.includes(text)));
  return waiting.length < before;
}

export function hush() {
  [current, waiting] = [null, []];
  // Cancelling silence makes some browsers drop the sentence that follows.
  if (synthesis?.speaking || synthesis?.pending) synthesis.cancel();
}

function sayNext() {
  current = null;
  if (!waiting.length) return;
  const voice = localVoice();
  if (!voice && !remoteAllowed()) return fail("mute");
  const utterance = (current = new SpeechSynthesisUtterance(waiting.shift()));
  const whileCurrent = (then) => (event) => utterance === current && then(event);
  utterance.lang = language;
  // Where every voice is local, the browser knows best which one its owner chose.
  if (voice && voices().some((it) => !it.localService)) utterance.voice = voice;
  utterance.onend = whileCurrent(sayNext);
  utterance.onerror = whileCurrent(({ error }) => {
    if (["canceled", "interrupted"].includes(error)) sayNext();
    else fail(error === "not-allowed" ? "stopped" : "mute");
  });
  setTimeout(whileCurrent(() => synthesis.speaking || fail("stopped")), START_MS);
  synthesis.speak(utterance);
}

function fail(why) {
  const unsaid = current ? [current.text, ...waiting] : waiting;
  setSpeaking(false);
  troubles[why].hidden = false;
  forScreenReaders(unsaid);
}

function forScreenReaders(sentences) {
  const line = document.createElement("p"); // A new element is read even if its words are not new.
  line.textContent = sentences.join(" ");
  said.append(line);
  while (said.children.length > 3) said.firstChild.remove();
}

// A phone that sleeps falls silent. Browsers grant this only on localhost or over HTTPS.
let awake = null;
async function stayAwake() {
  awake?.release();
  awake = speaking() && !document.hidden ? await navigator.wakeLock?.request().catch(() => null) : null;
}
document.addEventListener("visibilitychange", stayAwake);
