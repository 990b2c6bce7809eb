// The panel's own pixels: one bit each, row by row, the leftmost in the high bit.

export function drawScreen(canvas, { pixels, contrast }) {
  const bits = atob(pixels);
  canvas.height = (bits.length * 8) / canvas.width;
  const context = canvas.getContext("2d");
  const image = context.createImageData(canvas.width, canvas.height);
  const glow = [222, 241, 255, 90 + (165 * contrast) / 255];
  for (let place = 0; place < canvas.width * canvas.height; place++) {
    if (bits.charCodeAt(place >> 3) & (0x80 >> (place & 7))) image.data.set(glow, place * 4);
  }
  context.putImageData(image, 0, 0);
}
