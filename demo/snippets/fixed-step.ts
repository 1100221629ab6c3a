import { MotionBlur, PoseHistory } from 'zanzo';
import {
  ball,
  delta,
  drawBall,
  drawLevel,
  gl,
  model,
  time,
} from './game.js';

const blur = new MotionBlur(gl);
const poses = new PoseHistory();

// After each step of the game:
poses.record(time, ball);

// In each frame. The level is drawn only once.
blur.render(
  { time, delta },
  (sub) =>
    drawBall(poses.matrixAt(model, sub.time)),
  drawLevel,
);
