/** @module zanzo/r3f */

export { ZanzoError } from '../errors.js';
export {
  Afterimage,
  type AfterimageProps,
  Ghosts,
  type GhostsProps,
  MotionBlur,
  type MotionBlurProps,
} from './components.js';
export type { PassProps } from './use-pass.js';
