// The switch. The address keeps this window's language, and a cookie the seat's for the next visit.

import { all } from "./dom.js";
import { act, seat } from "./wire.js";

const YEAR = 365 * 24 * 60 * 60;

for (const button of all("#languages [lang]")) {
  button.onclick = async () => {
    const language = button.lang;
    document.cookie = `language-${seat}=${language}; path=/; max-age=${YEAR}; samesite=lax`;
    if (!document.body.matches(".host")) await act("choose-language", { name: language }); // the screen's
    location.replace(`?${new URLSearchParams({ language })}`);
  };
}
