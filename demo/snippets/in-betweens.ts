import { InBetweens, MotionBlur } from 'zanzo';
import {
  cameraAt,
  delta,
  drawDice,
  drawLevel,
  gl,
  time,
} from './game.js';

const blur = new MotionBlur(gl, {
  subframes: 4,
  inBetweens: new InBetweens({
    viewProjectionAt: cameraAt,
  }),
});

// In each frame:
blur.render({ time, delta }, (sub) => {
  drawLevel(sub.time);
  // Their shaders include motionChunks.
  sub.withMotion(() =>
    drawDice(sub.time, sub.before, sub.after),
  );
});
