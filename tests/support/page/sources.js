import { decode, encode, range } from '../reference.js';

/** A 2D canvas to draw boxes on. */
export function sketch(width, height, onCpu = false) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const pen = canvas.getContext('2d', { willReadFrequently: onCpu });
  return {
    canvas,
    pen,
    box(color, ...rectangle) {
      pen.fillStyle = color;
      pen.fillRect(...rectangle);
    },
    clear: () => pen.clearRect(0, 0, canvas.width, canvas.height),
  };
}

/** The premultiplied pixels of anything that a 2D canvas can draw, from the top row down. */
export function shownBy(source, width = source.width, height = source.height) {
  const { pen } = sketch(width, height, true);
  if (source instanceof ImageData) pen.putImageData(source, 0, 0);
  else pen.drawImage(source, 0, 0, width, height);
  const { data } = pen.getImageData(0, 0, width, height);
  return Array.from(data, (value, at) => (at % 4 === 3 ? value : Math.round((value * data[at | 3]) / 255)));
}

/** The same for a WebGL2 canvas, without the rounding of a 2D canvas. */
export function storedBy(canvas) {
  const { width, height } = canvas;
  const gl = canvas.getContext('webgl2');
  const pixels = new Uint8Array(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return range(height, (row) => [
    ...pixels.subarray(4 * width * (height - 1 - row), 4 * width * (height - row)),
  ]).flat();
}

/** The unrounded mean of the light of premultiplied pictures. */
export function meanOfCovered(pictures, weights = pictures.map(() => 1 / pictures.length)) {
  const mean = (valueOf) => pictures.reduce((sum, picture, index) => sum + weights[index] * valueOf(picture), 0);
  return pictures[0].map((_, at) => {
    const alpha = mean((picture) => picture[at | 3]);
    if (at % 4 === 3 || alpha === 0) return alpha;
    return alpha * encode(mean((picture) => picture[at | 3] * decode(picture[at] / picture[at | 3] || 0)) / alpha);
  });
}

const loaded = (image) => image.decode().then(() => image);

/** Each makes a source of its kind that shows the canvas. */
export const SOURCE_KINDS = {
  canvas: (canvas) => canvas,
  OffscreenCanvas(canvas) {
    const copy = new OffscreenCanvas(canvas.width, canvas.height);
    copy.getContext('2d').drawImage(canvas, 0, 0);
    return copy;
  },
  ImageData: (canvas) => canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height),
  ImageBitmap: (canvas) => createImageBitmap(canvas),
  'straight ImageBitmap': (canvas) => createImageBitmap(canvas, { premultiplyAlpha: 'none' }),
  image: (canvas) => loaded(Object.assign(new Image(3, 3), { src: canvas.toDataURL() })),
  VideoFrame: (canvas) => new VideoFrame(canvas, { timestamp: 0 }),
};

/** The code and message of what a promise rejects with. */
export const refusal = (promise) =>
  promise.then(
    () => 'resolved',
    ({ code, name, message }) => `${name === 'ZanzoError' ? code : name}: ${message}`,
  );
