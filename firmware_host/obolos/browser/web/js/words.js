// The few sentences that scripts say by themselves, in the page's language. See words/page.py.

import { $ } from "./dom.js";

export const words = JSON.parse($("#words").textContent);
