import { Afterimage } from 'zanzo';
import {
  delta,
  drawDice,
  drawLevel,
  gl,
  time,
} from './game.js';

const trails = new Afterimage(gl, {
  halfLife: 0.25,
  background: drawLevel,
});

// In each frame:
trails.render({ time, delta }, drawDice);
