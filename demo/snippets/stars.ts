import { PointStreaks } from 'zanzo';
import {
  cameraAt,
  delta,
  gl,
  positions,
  time,
  velocities,
} from './game.js';

const stars = new PointStreaks(gl, {
  exposure: 0.04,
});

// In each frame:
stars.setPoints({ positions, velocities });
stars.render({ time, delta }, cameraAt);
