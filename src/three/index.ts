/** @module zanzo/three */

import './pmndrs.js';

export { ZanzoError } from '../errors.js';
export { AfterimagePass, type AfterimagePassOptions } from './afterimage-pass.js';
export { type Composer, setBiasLayer, useFloatDepth } from './depth.js';
export { GhostPass, type GhostPassOptions } from './ghost-pass.js';
export { MotionBlurPass, type MotionBlurPassOptions, type MotionBlurPassStats } from './motion-blur-pass.js';
export type { PoseCallback } from '../scene/scene-graph.js';
