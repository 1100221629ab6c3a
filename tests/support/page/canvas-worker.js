import { CanvasBlur } from 'zanzo';

const blur = new CanvasBlur();
const flicker = ({ index }) => new ImageData(new Uint8ClampedArray([255 * (index % 2), 0, 0, 255]), 1, 1);
blur
  .render({ time: 1, delta: 1 }, (sub) => createImageBitmap(flicker(sub)))
  .then(() => postMessage(blur.canvas.transferToImageBitmap()));
