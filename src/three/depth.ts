import {
  DepthFormat,
  DepthStencilFormat,
  DepthTexture,
  FloatType,
  type Material,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from 'three';
import { validate } from '../checks.js';
import { LAYER, stepsFor } from '../depth/bias.js';
import { ZanzoError } from '../errors.js';
import { checkHooks, depthIsReversed, polygonOffsetSigns } from './hooks.js';
import { MATERIAL, RENDERER } from './objects.js';

/** The composer of three, or of pmndrs/postprocessing. */
export type Composer =
  | { renderTarget1: WebGLRenderTarget; renderTarget2: WebGLRenderTarget }
  | { inputBuffer: WebGLRenderTarget; outputBuffer: WebGLRenderTarget };

/** Gives a composer 32-bit float depth, without which `reversedDepthBuffer: true` gains nothing. */
export function useFloatDepth(composer: Composer): void {
  const { renderTarget1, renderTarget2, inputBuffer, outputBuffer } = (composer ?? {}) as Partial<
    Record<string, WebGLRenderTarget>
  >;
  for (const target of [renderTarget1 ?? inputBuffer, renderTarget2 ?? outputBuffer]) {
    if (!target)
      throw new ZanzoError('bad-argument', 'useFloatDepth: it needs an EffectComposer, of three or of pmndrs.');
    // three makes the framebuffer again on its next use.
    target.dispose();
    target.depthBuffer = true;
    target.depthTexture = new DepthTexture(target.width, target.height, FloatType);
    target.depthTexture.format = target.stencilBuffer ? DepthStencilFormat : DepthFormat;
  }
}

const offsetSigns = new WeakMap<WebGLRenderer, number[]>();

/** Makes `material` a decal. `layer` is -8 to 8, and a higher one is nearer, with reversed depth or without. */
export function setBiasLayer(renderer: WebGLRenderer, material: Material, layer: number): void {
  validate('setBiasLayer', 'the renderer', renderer, RENDERER);
  validate('setBiasLayer', 'the material', material, MATERIAL);
  validate('setBiasLayer', 'layer', layer, LAYER);
  if (!offsetSigns.has(renderer)) {
    checkHooks('setBiasLayer', renderer);
    offsetSigns.set(renderer, polygonOffsetSigns(renderer));
  }
  const reversed = depthIsReversed(renderer);
  const [factorSign, unitsSign] = offsetSigns.get(renderer)!;
  const nearer = reversed ? 1 : -1;
  material.polygonOffset = layer !== 0;
  material.polygonOffsetFactor = factorSign * nearer * layer;
  material.polygonOffsetUnits = unitsSign * nearer * Math.sign(layer) * stepsFor(Math.abs(layer), reversed);
}
