import { MotionBlur } from 'zanzo';
import { choice, slider, toggle } from '../app/controls.js';
import { defineScene, megabytes, type Scene } from '../app/scene.js';
import { Renderer } from '../world/renderer.js';
import type { World } from '../world/world.js';

/** The world's units of time in a second. */
const PACE = 20;

export function blurScene(world: World, caption: string): Scene {
  return defineScene({
    caption,
    controls: {
      subframes: { ...slider(8, 1, 128, 1), presets: [4, 6, 8] },
      shutter: slider(0.5, 0, 1, 0.01),
      curve: choice('box', ['box', 'triangle']),
      accumulation: choice('batched', ['batched', 'average', 'additive']),
      format: choice('auto', ['auto', 'rgb565', 'rgba8', 'rgba16f', 'rgba32f']),
      jitter: toggle(true),
    },
    contrast: { subframes: 1 },
    create(gl, values) {
      const renderer = new Renderer(gl, world);
      const blur = new MotionBlur(gl);
      return {
        draw(frame, sceneTime) {
          const { jitter, ...options } = values;
          blur.set(options);
          blur.render(frame, (sub) => renderer.draw(PACE * sceneTime(sub.time), jitter ? sub : undefined));
        },
        status: () => `sub-frames: ${blur.stats.subframes}, ${megabytes(blur.stats.bytes)}`,
      };
    },
  });
}
