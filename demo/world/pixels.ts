export function readCanvas(gl: WebGL2RenderingContext): Uint8Array {
  const pixels = new Uint8Array(gl.drawingBufferWidth * gl.drawingBufferHeight * 4);
  gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return pixels;
}

/** Of red, green and blue, over the pixels that start at `offsets`, or over all. */
export function psnr(picture: Uint8Array, reference: Uint8Array, offsets?: readonly number[]): number {
  const count = offsets?.length ?? picture.length / 4;
  let squares = 0;
  for (let index = 0; index < count; index++) {
    const at = offsets?.[index] ?? 4 * index;
    for (let channel = at; channel < at + 3; channel++) squares += (picture[channel] - reference[channel]) ** 2;
  }
  return 10 * Math.log10((255 ** 2 * 3 * count) / squares);
}
