import { between, either, FUNCTION, numbers, oneOf, TEXTURE } from '../checks.js';
import { ZanzoError } from '../errors.js';
import type { DrawScene } from '../gl/offscreen/offscreen-scene.js';
import { ENCODING_FIELDS, type EncodingSettings } from '../gl/output/encoding.js';
import { SCENE_FIELDS, type SceneSettings } from '../gl/offscreen/settings.js';
import { REVERSED_Z_FIELD, type ReversedZSetting } from '../depth/setting.js';
import type { Schema } from '../options.js';
import { FADE_SCHEMA, type FadeSettings, type Rgba } from '../stages/fade/settings.js';

export interface AfterimageSettings extends FadeSettings, EncodingSettings, SceneSettings, ReversedZSetting {
  /**
   * `'translucent-clear'` (default): the fade stands in for the colour clear, and the draw function draws on top.
   * `'feedback'`: the draw function draws its whole frame, clear included, and the history is mixed in.
   */
  mode: 'translucent-clear' | 'feedback';
  /**
   * What a translucent clear fades to: a colour as for `gl.clearColor`, a texture stretched over the viewport, or a
   * function that draws it. Default `'clear-color'`, the context's clear colour on the first frame.
   */
  background: 'clear-color' | Rgba | WebGLTexture | DrawScene;
}

export type AfterimageOptions = Partial<AfterimageSettings>;

export const AFTERIMAGE_SCHEMA: Schema<AfterimageSettings> = {
  fields: {
    mode: ['translucent-clear', oneOf('translucent-clear', 'feedback')],
    background: ['clear-color', either(numbers(4, between(0, 1)), TEXTURE, FUNCTION, oneOf('clear-color'))],
    ...FADE_SCHEMA.fields,
    ...ENCODING_FIELDS,
    ...SCENE_FIELDS,
    ...REVERSED_Z_FIELD,
  },
  reconcile(owner, next, changes) {
    FADE_SCHEMA.reconcile?.(owner, next, changes);
    if (next.mode !== 'feedback' && changes.mix && changes.mix !== 'blend' && changes.mix !== 'behind') {
      throw new ZanzoError('bad-option', `${owner}: mix is '${changes.mix}', which needs mode 'feedback'.`);
    }
  },
};
