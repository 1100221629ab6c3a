/** @module zanzo/pixi */

export { ZanzoError } from '../errors.js';
export { AfterimageContainer, type AfterimageContainerOptions } from './afterimage-container.js';
export { GhostContainer, type GhostContainerOptions } from './ghost-container.js';
export { addMotionBlur, type StageBlur, type StageBlurOptions, type StageBlurStats } from './stage-blur.js';
