// The table's own settings. Each switch shows what is stored.

import { all } from "./dom.js";
import { act } from "./wire.js";

const switches = all("[data-setting]");

export function drawSettings(settings) {
  for (const input of switches) {
    const { on, offered } = settings[input.dataset.setting];
    input.checked = on;
    input.parentElement.hidden = !offered;
  }
}

for (const input of switches) {
  input.onchange = async () => {
    const on = input.checked;
    if (!(await act("setting", { name: input.dataset.setting, on }))) input.checked = !on;
  };
}
