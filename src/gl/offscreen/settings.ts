import { BOOLEAN, either, oneOf, wholeBetween } from '../../checks.js';
import type { Schema } from '../../options.js';

/** The buffers that a draw function gets. `'auto'` follows the canvas or framebuffer that the pass draws to. */
export interface BufferSettings {
  /** MSAA samples, 0 for none. Default `'auto'`. `stats.samples` has what the GPU gave. */
  samples: number | 'auto';
  /** Whether the scene has a depth buffer. Default `'auto'`. */
  depth: boolean | 'auto';
  /** Whether the scene has a stencil buffer. Default `'auto'`. */
  stencil: boolean | 'auto';
}

export interface SceneSettings extends BufferSettings {
  /** Keeps the scene's depth in `depthTexture`, at the cost of a copy. Default false. */
  keepDepth: boolean;
}

export const BUFFER_FIELDS: Schema<BufferSettings>['fields'] = {
  samples: ['auto', either(wholeBetween(0, 32), oneOf('auto'))],
  depth: ['auto', oneOf(true, false, 'auto')],
  stencil: ['auto', oneOf(true, false, 'auto')],
};

export const SCENE_FIELDS: Schema<SceneSettings>['fields'] = { ...BUFFER_FIELDS, keepDepth: [false, BOOLEAN] };
