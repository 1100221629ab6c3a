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
import { LAYER, stepsFor } from '../depth/bias-layers.js';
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

/**
 * Logarithmic depth is written by the shader, which bypasses the polygon offset, so this is the offset's formula. Its
 * constant is 16 steps of 24 bits, which cover the rounding of two logarithms.
 */
const LOGARITHMIC_BIAS = `
#if defined(ZANZO_BIAS) && (defined(USE_LOGARITHMIC_DEPTH_BUFFER) || defined(USE_LOGDEPTHBUF))
gl_FragDepth += float(ZANZO_BIAS) * (max(abs(dFdx(gl_FragDepth)), abs(dFdy(gl_FragDepth))) + exp2(-20.0));
#endif
`;

type CompileHook = Material['onBeforeCompile'];

const biased = new WeakSet<Material>();

function withBias(gamesHook: CompileHook): CompileHook {
  const hook: CompileHook = function (this: Material, shader, renderer) {
    const chunk = '#include <logdepthbuf_fragment>';
    if (!shader.fragmentShader.includes(LOGARITHMIC_BIAS))
      shader.fragmentShader = shader.fragmentShader.replace(chunk, chunk + LOGARITHMIC_BIAS);
    gamesHook.call(this, shader, renderer);
  };
  // three tells patched programs apart by the source of their hooks.
  hook.toString = () => gamesHook.toString();
  return hook;
}

/** The layer is a define. The hook that adds the formula also goes around any hook that the game sets later. */
function setLogarithmicBias(material: Material, bias: number): void {
  if (bias !== 0 && !biased.has(material)) {
    let hook = withBias(Reflect.get(material, 'onBeforeCompile'));
    Object.defineProperty(material, 'onBeforeCompile', {
      configurable: true,
      get: () => hook,
      set: (gamesHook: CompileHook) => void (hook = withBias(gamesHook)),
    });
    biased.add(material);
  }
  const { ZANZO_BIAS: before = 0, ...others } = material.defines ?? {};
  if (bias === before) return;
  material.defines = bias ? { ...others, ZANZO_BIAS: bias } : others;
  material.needsUpdate = true;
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
  if (renderer.capabilities.logarithmicDepthBuffer) setLogarithmicBias(material, nearer * layer);
}
