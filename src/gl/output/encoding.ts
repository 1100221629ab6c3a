import { oneOf } from '../../checks.js';
import type { Schema } from '../../options.js';
import type { Capabilities } from '../capabilities.js';
import type { ColorFormat } from '../formats.js';
import type { FramebufferInfo } from './framebuffer-info.js';

export interface EncodingSettings {
  /** What the scene's shaders write: `'display'` (sRGB) values (default), `'linear'` light up to 1, or `'hdr'` light. */
  input: 'display' | 'linear' | 'hdr';
  /** What the pass writes. Default `'same'`, the encoding of the input. */
  output: 'same' | 'display' | 'linear';
}

export const ENCODING_FIELDS: Schema<EncodingSettings>['fields'] = {
  input: ['display', oneOf('display', 'linear', 'hdr')],
  output: ['same', oneOf('same', 'display', 'linear')],
};

/** What the values that enter and leave a pass mean. It is also the defines of glsl/lib/light.glsl and output.glsl. */
export class Encoding {
  LINEAR_INPUT = false;
  LINEAR_OUTPUT = false;
  UNCLAMPED = false;
  OPAQUE = false;
  STRAIGHT_ALPHA = false;

  update(
    { input = 'display', output = 'same' }: Partial<EncodingSettings>,
    target: FramebufferInfo,
    capabilities: Capabilities,
  ): void {
    this.LINEAR_INPUT = input !== 'display' || (target.linear && output === 'same');
    this.LINEAR_OUTPUT = output === 'same' ? this.LINEAR_INPUT : output === 'linear';
    this.UNCLAMPED = (input === 'hdr' || target.unclamped) && capabilities.rendersHalfFloat;
    this.OPAQUE = target.alpha === 'opaque';
    this.STRAIGHT_ALPHA = target.alpha === 'straight';
  }

  /** The smallest format that holds a finished picture. */
  get resultFormat(): ColorFormat {
    return this.UNCLAMPED ? 'rgba16f' : this.LINEAR_OUTPUT ? 'srgb8-alpha8' : 'rgba8';
  }

  /** The smallest format that holds the scene's values. `covers` keeps alpha even for an opaque destination. */
  sceneFormat(covers = false): ColorFormat {
    if (this.UNCLAMPED) return 'rgba16f';
    if (this.LINEAR_INPUT) return 'srgb8-alpha8';
    return this.OPAQUE && !covers ? 'rgb8' : 'rgba8';
  }
}
