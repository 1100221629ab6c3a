import { Afterimage } from 'zanzo';
import {
  delta,
  drawDice,
  gl,
  time,
} from './game.js';

// As a quad of opacity 0.04 fades at 60 Hz.
const trails = new Afterimage(gl, {
  halfLife: 0.28,
  background: [0.1, 0.11, 0.14, 1],
});

// In each frame, in place of the quad:
trails.render({ time, delta }, drawDice);
