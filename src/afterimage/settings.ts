import { between, either, FUNCTION, numbers, oneOf, show, TEXTURE } from '../checks.js';
import { ZanzoError } from '../errors.js';
import type { DrawScene } from '../gl/pass-context.js';
import { ENCODING_FIELDS, type EncodingSettings } from '../gl/output/encoding.js';
import { REVERSED_Z_FIELD, type ReversedZSetting, SCENE_FIELDS, type SceneSettings } from '../gl/offscreen/settings.js';
import type { Schema } from '../options.js';

export type Rgb = readonly [red: number, green: number, blue: number];
export type Rgba = readonly [red: number, green: number, blue: number, alpha: number];

export interface FadeSettings {
  /** Seconds in which a trail's difference from the background halves, 0 to 60. Default 0.1. */
  halfLife: number;
  /**
   * `'exponential'` (default); `'subtractive'`, a constant rate that ends a full-strength trail after two half-lives;
   * or `'brightening'`, which bleaches the trail toward white as it fades.
   */
  fade: 'exponential' | 'subtractive' | 'brightening';
  /** The colour of the trail, whatever the object's. Default null. */
  tint: Rgb | null;
  /** How `'feedback'` mode mixes the history with the new frame. Default `'blend'`. */
  mix: 'blend' | 'lighten' | 'darken' | 'add';
}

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

export const TINT = either(numbers(3, between(0, 1)), oneOf(null));

export const FADE_SCHEMA: Schema<FadeSettings> = {
  fields: {
    halfLife: [0.1, between(0, 60, 'seconds')],
    fade: ['exponential', oneOf('exponential', 'subtractive', 'brightening')],
    tint: [null, TINT],
    mix: ['blend', oneOf('blend', 'lighten', 'darken', 'add')],
  },
  reconcile(owner, { tint, fade }) {
    if (tint && fade === 'brightening') {
      throw new ZanzoError('bad-option', `${owner}: tint is ${show(tint)}. With fade 'brightening' it must be null.`);
    }
  },
};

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
    if (next.mode !== 'feedback' && changes.mix && changes.mix !== 'blend') {
      throw new ZanzoError('bad-option', `${owner}: mix is '${changes.mix}', which needs mode 'feedback'.`);
    }
  },
};
