// Coins, tags and cards as elements, and how they move about.

import { figure, make } from "./dom.js";

/** A button if there is something to do with it. */
export function piece({ id, kind, value, name, label, action }, onClick) {
  const written = value ? String(value) : name && make("bdi", "", name);
  const face = written || figure(["tag", "phone"].includes(kind) ? kind : "owl");
  const element = make(onClick ? "button" : "span", `piece ${kind}`, face);
  element.classList.toggle("back", !value);
  element.classList.toggle("underlined", value === 6 || value === 9);
  element.dataset.piece = id;
  if (value) element.dataset.value = value;
  element.setAttribute("aria-label", action ?? label);
  if (onClick) element.onclick = () => onClick(id);
  else element.setAttribute("role", "img");
  return element;
}

export function slot(card) {
  if (!card) return make("li", "slot empty");
  const { value, faces, colour, current, taker, coin, tie, label, to_turn } = card;
  const element = make(
    "li",
    "slot",
    make("div", `ferry ${faces} ${colour}`, make("div", "face", figure("charon"))),
    make("b", "value", String(value)),
  );
  element.classList.toggle("current", current);
  element.classList.toggle("to-turn", Boolean(to_turn));
  element.classList.toggle("taken", Boolean(taker));
  if (tie) element.append(make("span", "tie", tie));
  if (coin) element.append(make("div", `marker ${taker}`, piece(coin)));
  element.title = label;
  element.setAttribute("aria-label", label);
  return element;
}

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** Redraw, and let each piece that was put somewhere new glide there. */
export function gliding(root, redraw) {
  const pieces = () => [...root.querySelectorAll("[data-piece]")];
  const before = new Map(pieces().map((e) => [e.dataset.piece, [e, e.getBoundingClientRect()]]));
  redraw();
  if (stillness.matches) return;
  for (const element of pieces()) {
    const [old, from] = before.get(element.dataset.piece) ?? [element];
    if (old === element) continue;
    const to = element.getBoundingClientRect();
    const x = from.x + from.width / 2 - to.x - to.width / 2;
    const y = from.y + from.height / 2 - to.y - to.height / 2;
    const start = `translate(${x}px, ${y}px) scale(${from.width / to.width})`;
    element.animate(
      { transform: [start, "none"], zIndex: [2, 2] },
      { duration: element.closest(".well") ? 200 : 450, easing: "ease-out" },
    );
  }
}
