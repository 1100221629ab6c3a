import { bake } from 'zanzo';
import {
  drawBlades,
  drawSprite,
  gl,
  time,
} from './game.js';

const texture = bake(
  gl,
  {
    width: 512,
    height: 512,
    exposure: 1 / 120,
    input: 'linear',
  },
  (sub) => drawBlades(sub.time),
);

// In each frame, into a linear buffer:
gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
drawSprite(texture, time);
