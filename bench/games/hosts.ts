import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { MotionBlurPass, type MotionBlurPassOptions } from 'zanzo/three';
import { withContext } from '../context.js';
import type { Shot } from '../shots/shot.js';
import { composed, DELTA, threeRenderer } from '../three-frames.js';

export const SHUTTER = 0.5;

/** One way to draw a shot, as it is posed, to the canvas. */
export interface Method {
  readonly draw: () => void;
  readonly pass?: MotionBlurPass;
  /** Frames by which its frame's own time comes after the middle of its exposure. Default 0. */
  readonly lag?: number;
}

/** A renderer with a shot in it. */
export interface Host {
  readonly gl: WebGL2RenderingContext;
  readonly shot: Shot;
  readonly sharp: Method;
}

export interface Setup {
  readonly msaa: boolean;
  readonly composer: boolean;
}

export const SETUPS: Readonly<Record<string, Setup>> = {
  canvas: { msaa: false, composer: false },
  composer: { msaa: false, composer: true },
  canvasMsaa: { msaa: true, composer: false },
  composerMsaa: { msaa: true, composer: true },
};

/** three's `WebGLRenderer`, and a maker of zanzo's blur for it. */
export function withZanzo(
  shot: Shot,
  { msaa, composer }: Setup,
  use: (host: Host, blurWith: (options: MotionBlurPassOptions) => Method) => Promise<void>,
): Promise<void> {
  return withContext(1080, msaa && !composer, (gl) => {
    const { scene, camera } = shot;
    const renderer = threeRenderer(gl);
    const samples = msaa ? 4 : 0;
    const draw = composer
      ? composed(renderer, [new RenderPass(scene, camera)], samples)
      : () => renderer.render(scene, camera);
    return use({ gl, shot, sharp: { draw } }, (options) => {
      const pass = new MotionBlurPass(scene, camera, options);
      // The exposure of real sub-frames ends at the frame's own time.
      const lag = (options.budget ?? options.subframes) ? SHUTTER / 2 : 0;
      return { pass, lag, draw: composer ? composed(renderer, [pass], samples) : () => pass.draw(renderer, DELTA) };
    });
  });
}

/** three's `WebGPURenderer` on WebGL2, and its `motionBlur` node. */
export async function withNode(
  shot: Shot,
  msaa: boolean,
  use: (host: Host, blur: Method) => Promise<void>,
): Promise<void> {
  const [{ RenderPipeline, WebGPURenderer }, { mrt, output, pass, vec2, velocity }, { motionBlur }] = await Promise.all(
    [import('three/webgpu'), import('three/tsl'), import('three/addons/tsl/display/MotionBlur.js')],
  );
  // It antialiases in targets of its own.
  await withContext(1080, false, async (gl) => {
    const { scene, camera } = shot;
    const renderer = new WebGPURenderer({ forceWebGL: true, antialias: msaa, canvas: gl.canvas, context: gl });
    renderer.frameAutoUpdate = false;
    renderer.shadowMap.enabled = true;
    await renderer.init();
    const scenePass = pass(scene, camera).setMRT(mrt({ output, velocity }));
    // From clip space to texture coordinates.
    const streak = scenePass.getTextureNode('velocity').xy.mul(vec2(0.5, -0.5)).mul(SHUTTER);
    const pipeline = new RenderPipeline(renderer, motionBlur(scenePass.getTextureNode(), streak));
    const framed = (render: () => void): Method => ({
      draw() {
        renderer.updateFrame(DELTA);
        render();
      },
    });
    const sharp = framed(() => renderer.render(scene, camera));
    await use(
      { gl, shot, sharp },
      framed(() => pipeline.render()),
    );
    await renderer.dispose();
  });
}
