import { Ghosts } from 'zanzo';
import {
  drawHero,
  drawScene,
  gl,
  time,
} from './game.js';

const ghosts = new Ghosts(gl, {
  count: 5,
  spacing: 0.1,
  tint: [0.2, 0.45, 1],
});

// In each frame:
drawScene(time);
ghosts.render({ time }, (ghost) =>
  drawHero(ghost.time),
);
