import { MotionBlur } from 'zanzo';
import {
  delta,
  drawScene,
  gl,
  time,
} from './game.js';

const blur = new MotionBlur(gl, {
  exposure: 0.035,
  subframes: 16,
});

// In each frame, around your own draw code:
blur.render({ time, delta }, (sub) =>
  drawScene(sub.time),
);
