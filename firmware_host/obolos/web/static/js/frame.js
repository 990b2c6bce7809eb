// What every framed page has: the language switch, and dates in the reader's own time zone.

const languages = document.querySelector("#languages select");
languages.onchange = () => {
  const address = new URL(location);
  address.searchParams.set("language", languages.value);
  location.replace(address);
};

export function localiseDates(within) {
  const format = { dateStyle: "medium", timeStyle: "short" };
  for (const time of within.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, format);
  }
}
localiseDates(document);
