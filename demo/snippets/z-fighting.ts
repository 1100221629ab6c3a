import { ReversedZ } from 'zanzo';
import {
  aspect,
  drawMarkings,
  drawRoad,
  fovY,
  gl,
  projection,
} from './game.js';

const z = new ReversedZ(gl);
z.perspective(projection, fovY, aspect, 0.1, 1000);

// In each frame:
z.render(() => {
  drawRoad();
  z.withBias(1, drawMarkings);
});
