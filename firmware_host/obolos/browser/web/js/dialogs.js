// Opening the dialogs, and the list under More that holds their buttons.

import { $, all, rest } from "./dom.js";

const more = $("#more");

export function open(dialog) {
  dialog.showModal();
  dialog.scrollTo(0, 0);
  dialog.dispatchEvent(new Event("opened"));
}

/** Show a question, and go ahead only if its main button is pressed. */
export function askFirst(dialog, goAhead) {
  $(".primary", dialog).onclick = goAhead;
  open(dialog);
}

for (const button of all("[data-opens]")) {
  button.onclick = () => {
    if (button.closest("#extras")) more.focus(); // to come back to, if the list folds away
    open($(`#${button.dataset.opens}`));
  };
}
document.addEventListener("click", ({ target }) => {
  more.setAttribute("aria-expanded", target === more && more.matches("[aria-expanded=false]"));
});

addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || more.matches("[aria-expanded=false]")) return;
  more.setAttribute("aria-expanded", false);
  more.focus();
});
addEventListener("close", () => rest(document.body), true); // What a dialog covered has just appeared.

export function showRulesOnce() {
  if (localStorage.getItem("rules") || document.body.matches(".host")) return;
  $("#help").addEventListener("close", () => localStorage.setItem("rules", "seen"));
  open($("#help"));
}
