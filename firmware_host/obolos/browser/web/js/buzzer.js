// The buzzer: whatever frequency its pin carries, softened.

import { $ } from "./dom.js";

const VOLUME = 0.12;
const wanted = $("#sound");
let voice = null;

// A browser lets a page make sound only once it has been touched.
function wake() {
  if (voice || !wanted.checked) return;
  const context = new AudioContext();
  const oscillator = new OscillatorNode(context, { type: "triangle" });
  const gain = new GainNode(context, { gain: 0 });
  oscillator.connect(gain).connect(context.destination);
  oscillator.start();
  voice = { context, oscillator, gain };
}
addEventListener("click", wake);
addEventListener("keydown", wake);

wanted.checked = localStorage.getItem("sound") !== "off";
wanted.onchange = () => localStorage.setItem("sound", wanted.checked ? "on" : "off");

export function sound(hertz) {
  if (!voice) return;
  const now = voice.context.currentTime;
  if (hertz) voice.oscillator.frequency.setValueAtTime(hertz, now);
  voice.gain.gain.setTargetAtTime(hertz && wanted.checked ? VOLUME : 0, now, 0.005);
}
