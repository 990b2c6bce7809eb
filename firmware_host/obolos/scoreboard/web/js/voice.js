// Says sentences aloud, or else hands them to a screen reader: never both.

const button = document.querySelector("#speak");
const said = document.querySelector("#said");
const trouble = document.querySelector("#no-voice");
const language = document.documentElement.lang;

export const speaking = () => button.getAttribute("aria-pressed") === "true";

// A remote voice is sent the names and the bids, so it is used only after a yes.
let remoteAllowed = false;
const voices = () => window.speechSynthesis?.getVoices() ?? [];
voices();  // Some browsers begin to load them only now.

function localVoice() {
  const tongue = (code) => code.toLowerCase().split(/[-_]/)[0];
  const local = voices().filter((it) => it.localService && tongue(it.lang) === tongue(language));
  return local.find((it) => it.default) ?? local[0];
}

export function setSpeaking(on) {
  if (on && window.speechSynthesis && !localVoice()) {
    on = remoteAllowed ||= confirm(button.dataset.question);
  }
  button.setAttribute("aria-pressed", on);
  trouble.hidden = true;
  if (!on) window.speechSynthesis?.cancel();
  stayAwake();
}

/** `urgent` cuts off whatever is still being said. */
export function say(sentences, urgent) {
  if (!sentences.length) return;
  if (!speaking()) return forScreenReaders(sentences);
  const voice = localVoice();
  if (!voice && !remoteAllowed) return fail(sentences);
  if (urgent) speechSynthesis.cancel();
  for (const sentence of sentences) {  // one at a time, since some voices stop after 15 s
    const utterance = new SpeechSynthesisUtterance(sentence);
    utterance.lang = language;
    // Where every voice is local, the browser knows best which one its owner chose.
    if (voice && voices().some((it) => !it.localService)) utterance.voice = voice;
    utterance.onerror = ({ error }) => ["canceled", "interrupted"].includes(error) || fail(sentences);
    speechSynthesis.speak(utterance);
  }
}

function fail(sentences) {
  if (!speaking()) return;
  setSpeaking(false);
  trouble.hidden = false;
  forScreenReaders(sentences);
}

function forScreenReaders(sentences) {
  const line = document.createElement("p");  // a new element is read even if its words are not new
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
