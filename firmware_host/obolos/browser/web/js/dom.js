// Small helpers for building the page. Text only ever goes in as text.

export const $ = (selector, within = document) => within.querySelector(selector);

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

export function figure(name) {
  const SVG = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(SVG, "svg");
  const use = document.createElementNS(SVG, "use");
  use.setAttribute("href", new URL(`../art/figures.svg#${name}`, import.meta.url));
  svg.setAttribute("aria-hidden", "true");
  svg.append(use);
  return svg;
}

/** Writing the same text again would make a screen reader say it again. */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

const built = new WeakMap();

/** Give each item a child. Children whose item is unchanged stay, with any click half made. */
export function fill(parent, items, build) {
  items.forEach((item, place) => {
    const old = parent.children[place];
    const signature = JSON.stringify(item);
    if (old && built.get(old) === signature) return;
    const child = build(item);
    built.set(child, signature);
    if (old) old.replaceWith(child);
    else parent.append(child);
  });
  while (parent.children.length > items.length) parent.lastChild.remove();
}

/** It takes no click for a while, as if it had just appeared. See `arriving` in vase.css. */
export function rest(element) {
  element.animate({ pointerEvents: ["none", "none"] }, { duration: 500, easing: "steps(1)" });
}
