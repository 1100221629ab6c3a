import fragment from '../../glsl/chunks/motion.frag?raw';
import vertex from '../../glsl/chunks/motion.vert?raw';
import motion from '../../glsl/chunks/motion-common.glsl?raw';
import { BOOLEAN, either, FUNCTION, oneOf, wholeBetween } from '../checks.js';
import { reconstructors } from './reconstruction.js';
import type { MatrixAt } from '../scene/motion-meter.js';
import { Configurable, type Schema } from '../options.js';
import { SliceReconstruction } from '../stages/reconstruct/reconstructor.js';

export interface InBetweensSettings {
  /** Writes the camera's view-projection at a time. Default null, a camera at rest. */
  viewProjectionAt: MatrixAt | null;
  /** Whether pixels without depth stay put when the camera moves, as a flat picture does and a sky does not. Default false. */
  fixedBackground: boolean;
  /** The most instants that are reconstructed from one draw, 2 to 64. Default 12. */
  instants: number;
  /** Shows the motion data in place of the picture, to check shaders and matrices. Default false. */
  showMotion: boolean;
}

const SCHEMA: Schema<InBetweensSettings> = {
  fields: {
    viewProjectionAt: [null, either(FUNCTION, oneOf(null))],
    fixedBackground: [false, BOOLEAN],
    instants: [12, wholeBetween(2, 64)],
    showMotion: [false, BOOLEAN],
  },
};

/** GLSL ES 3.00 for objects that move by themselves. Each part declares `zanzoMotion`. */
export const motionChunks: { readonly vertex: string; readonly fragment: string } = {
  vertex: `\n${vertex}`,
  fragment: `\n${motion}${fragment}`,
};

/** Each option is also a property, which can be set between frames. */
export interface InBetweens extends InBetweensSettings {}

/** As the `inBetweens` option of a `MotionBlur`, it fills in the instants between a few draws from motion and depth. */
export class InBetweens extends Configurable<InBetweensSettings> {
  constructor(options: Partial<InBetweensSettings> = {}) {
    super('InBetweens', SCHEMA, options);
    reconstructors.set(this, SliceReconstruction);
  }
}
