// The panel's own pixels: one bit each, row by row, the leftmost in the high bit.

import { $ } from "./dom.js";
import { seat } from "./wire.js";

const canvas = $("#oled");
canvas.classList.toggle("turned", seat === "far");

export function drawScreen({ pixels, contrast }) {
  const bits = atob(pixels);
  const context = canvas.getContext("2d");
  const image = context.createImageData(canvas.width, canvas.height);
  const glow = [222, 241, 255, 90 + (165 * contrast) / 255];
  for (let place = 0; place < canvas.width * canvas.height; place++) {
    if (bits.charCodeAt(place >> 3) & (0x80 >> (place & 7))) image.data.set(glow, place * 4);
  }
  context.putImageData(image, 0, 0);
}
