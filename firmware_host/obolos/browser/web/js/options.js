// The table's own settings. Each switch shows what is stored.

import { $, all } from "./dom.js";
import { act } from "./wire.js";

const switches = all("[data-setting]");

export function drawSettings(settings) {
  for (const input of switches) input.checked = settings[input.dataset.setting];
}

export function offerTutor(opponent) {
  $("#tutor-switch").hidden = opponent === "person";
}

for (const input of switches) {
  input.onchange = async () => {
    const on = input.checked;
    if (!(await act("setting", { name: input.dataset.setting, on }))) input.checked = !on;
  };
}
