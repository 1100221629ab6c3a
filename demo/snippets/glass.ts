import { WeightedTransparency } from 'zanzo';
import {
  drawLevel,
  drawPanes,
  gl,
} from './game.js';

// The panes' shader includes glass.glsl, and
// ends in zanzoTransparent(color).
const glass = new WeightedTransparency(gl);

// In each frame, with the panes in any order:
glass.render(drawLevel, drawPanes);
