import { FloatType, HalfFloatType, SRGBColorSpace, type WebGLRenderer, type WebGLRenderTarget } from 'three';
import type { EncodingSettings } from '../gl/output/encoding.js';
import { takesDisplayValues } from './hooks.js';

const AS_DISPLAYED: EncodingSettings = { input: 'display', output: 'same' };
const AS_LIGHT: EncodingSettings = { input: 'linear', output: 'same' };
const HDR: EncodingSettings = { input: 'hdr', output: 'same' };
const LIGHT_TO_DISPLAY: EncodingSettings = { input: 'linear', output: 'display' };
const HDR_TO_DISPLAY: EncodingSettings = { input: 'hdr', output: 'display' };

/** For a pass that works on what three draws to `target`. The core keeps values above 1 where that can hold them. */
export function encodingOf(target: WebGLRenderTarget | null): EncodingSettings {
  return takesDisplayValues(target) ? AS_DISPLAYED : AS_LIGHT;
}

/** For a pass from a composer's buffer to `output`. `encoded` is that of its `PassFrame`. */
export function encodingBetween(
  renderer: WebGLRenderer,
  input: WebGLRenderTarget,
  output: WebGLRenderTarget | null,
  encoded: boolean,
): EncodingSettings {
  const floats = input.texture.type === HalfFloatType || input.texture.type === FloatType;
  if (!takesDisplayValues(output) || renderer.outputColorSpace !== SRGBColorSpace) return floats ? HDR : AS_LIGHT;
  // This is the composer's last pass, so whatever encoded came before it.
  if (encoded) return AS_DISPLAYED;
  return floats ? HDR_TO_DISPLAY : LIGHT_TO_DISPLAY;
}
