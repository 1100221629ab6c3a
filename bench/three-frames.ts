import * as pmndrs from 'postprocessing';
import * as THREE from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import type { Pass } from 'three/addons/postprocessing/Pass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import type { AfterimagePass, GhostPass, MotionBlurPass } from 'zanzo/three';
import type { Town } from '../demo/world/town.js';

export const DELTA = 1 / 60;

export function threeRenderer(gl: WebGL2RenderingContext): THREE.WebGLRenderer {
  const renderer = new THREE.WebGLRenderer({ canvas: gl.canvas, context: gl });
  renderer.shadowMap.enabled = true;
  return renderer;
}

/** A frame of three's composer: the passes, and then an `OutputPass`. */
export function composed(renderer: THREE.WebGLRenderer, passes: readonly Pass[], samples = 0): () => void {
  const { width, height } = renderer.domElement;
  const target = new THREE.WebGLRenderTarget(width, height, { type: THREE.HalfFloatType, samples });
  const composer = new EffectComposer(renderer, target);
  for (const pass of [...passes, new OutputPass()]) composer.addPass(pass);
  return () => composer.render(DELTA);
}

/** Each call draws the next frame of the town's chase. */
export function playing(town: Town, draw: () => void): () => void {
  let seconds = 1;
  return () => {
    town.pose((seconds += DELTA));
    draw();
  };
}

type Effect = AfterimagePass | GhostPass;

/** For each kind of host: a frame of `first`, or of the host's own sharp render for null, and then of `effect`. */
export function hostsFor(
  renderer: THREE.WebGLRenderer,
  { scene, camera }: Town,
  samples = 0,
): Record<string, (first: MotionBlurPass | null, effect?: Effect) => () => void> {
  const inPmndrs = (frameBufferType: THREE.TextureDataType) => (first: MotionBlurPass | null, effect?: Effect) => {
    const composer = new pmndrs.EffectComposer(renderer, { multisampling: samples, frameBufferType });
    const last = new pmndrs.EffectPass(camera, new pmndrs.VignetteEffect());
    for (const pass of [first ?? new pmndrs.RenderPass(scene, camera), effect, last]) {
      if (pass) composer.addPass(pass);
    }
    renderer.autoClear = true;
    return () => composer.render(DELTA);
  };
  return {
    "three's composer": (first, effect) =>
      composed(renderer, [first ?? new RenderPass(scene, camera), ...(effect ? [effect] : [])], samples),
    "pmndrs's composer": inPmndrs(THREE.UnsignedByteType),
    "pmndrs's, HDR": inPmndrs(THREE.HalfFloatType),
    'no composer'(first, effect) {
      const drawScene = (): void => (first ? first.draw(renderer, DELTA) : renderer.render(scene, camera));
      return () => [drawScene(), effect?.draw(renderer, DELTA)];
    },
  };
}
