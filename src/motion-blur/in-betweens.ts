import fragment from '../../glsl/chunks/motion.frag?raw';
import vertex from '../../glsl/chunks/motion.vert?raw';
import motion from '../../glsl/chunks/motion-common.glsl?raw';
import { BOOLEAN, either, FUNCTION, oneOf, wholeBetween } from '../checks.js';
import type { PassContext } from '../gl/pass-context.js';
import { Configurable, type Schema } from '../options.js';
import type { Accumulator } from '../stages/accumulate/accumulator.js';
import type { InBetweensSettings } from '../stages/smear/settings.js';
import { Smear } from '../stages/smear/smear.js';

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
  }

  /** @internal A `MotionBlur` gets the stage from here, so that a game without in-betweens does not ship it. */
  makeStage(context: PassContext, accumulator: Accumulator): Smear {
    return new Smear(context, accumulator);
  }
}
