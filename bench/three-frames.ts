import * as pmndrs from 'postprocessing';
import * as THREE from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import type { Pass } from 'three/addons/postprocessing/Pass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import type { AfterimagePass, GhostPass, MotionBlurPass } from 'zanzo/three';
import { Town } from '../demo/world/town.js';
import { type DrawAt, SAME_EXPOSURE } from './baselines.js';
import { Judge, pictureOf } from './quality.js';
import { threePlainLoop } from './three-plain-loop.js';
import { threeRenderer } from './three-world.js';

export const DELTA = 1 / 60;
export const UNBUDGETED = { ...SAME_EXPOSURE, budget: Infinity };

export function composed(renderer: THREE.WebGLRenderer, ...passes: Pass[]): () => void {
  const composer = new EffectComposer(renderer);
  for (const pass of [...passes, new OutputPass()]) composer.addPass(pass);
  return () => composer.render(DELTA);
}

/** For timing: frames that go to and fro between two poses, so that each has a frame's motion. */
export function rocking(pose: DrawAt, frame: () => void): () => void {
  let time = 0;
  return () => {
    pose((time = -1 - time));
    frame();
  };
}

/** For scoring: the frame at time 0, after the ones before it. */
export function arriving(pose: DrawAt, frame: () => void): () => void {
  return () => {
    for (const time of [-2, -1, 0]) {
      pose(time);
      frame();
    }
  };
}

export function townOn(gl: WebGL2RenderingContext): { town: Town; renderer: THREE.WebGLRenderer; pose: DrawAt } {
  const town = new Town();
  const renderer = threeRenderer(gl);
  renderer.shadowMap.enabled = true;
  return { town, renderer, pose: (frames) => town.pose(1 + frames * DELTA) };
}

export function judgeOf(
  gl: WebGL2RenderingContext,
  renderer: THREE.WebGLRenderer,
  scene: THREE.Scene,
  camera: THREE.Camera,
  pose: DrawAt,
): Judge {
  const exact = threePlainLoop(renderer, scene, camera, THREE.FloatType);
  return new Judge(
    pictureOf(gl, () => exact(pose, 256)),
    pictureOf(gl, () => exact(pose, 1)),
  );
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
      if (pass) composer.addPass(pass as pmndrs.Pass);
    }
    renderer.autoClear = true;
    return () => composer.render(DELTA);
  };
  return {
    "three's composer"(first, effect) {
      const { width, height } = renderer.domElement;
      const target = new THREE.WebGLRenderTarget(width, height, { type: THREE.HalfFloatType, samples });
      const composer = new EffectComposer(renderer, target);
      for (const pass of [first ?? new RenderPass(scene, camera), effect, new OutputPass()]) {
        if (pass) composer.addPass(pass);
      }
      return () => composer.render(DELTA);
    },
    "pmndrs's composer": inPmndrs(THREE.UnsignedByteType),
    "pmndrs's, HDR": inPmndrs(THREE.HalfFloatType),
    'no composer'(first, effect) {
      const drawScene = (): void => (first ? first.draw(renderer, DELTA) : renderer.render(scene, camera));
      return () => [drawScene(), effect?.draw(renderer, DELTA)];
    },
  };
}
