import { MotionBlur } from 'zanzo';
import { choice, slider, toggle } from '../app/controls.js';
import { defineScene } from '../app/scene.js';
import code from '../snippets/cube.ts?raw';
import { Renderer } from '../world/renderer.js';
import { DICE } from '../world/worlds.js';
import { describeBlur, exposureControl, OFF_AND_ON } from './blur-parts.js';

/** The world's units of time in a second. */
const PACE = 20;

export const scene = defineScene({
  caption:
    'zanzo draws the scene several times while the shutter is open, and shows the mean of the light. So even a spin blurs along its true curve. Pause to look closely.',
  code,
  controls: {
    exposure: exposureControl(35),
    subframes: { ...slider(16, 1, 128, 1), presets: [4, 6, 8] },
    curve: choice('box', ['box', 'triangle']),
    accumulation: choice('batched', ['batched', 'average', 'additive']),
    format: choice('auto', ['auto', 'rgb565', 'rgba8']),
    jitter: toggle(true),
  },
  comparisons: [
    OFF_AND_ON,
    { name: 'Few and many draws', left: ['4 draws', { subframes: 4 }], right: ['32 draws', { subframes: 32 }] },
    {
      name: 'Additive and 1/n in RGB565',
      left: ['Additive, RGB565', { accumulation: 'additive', format: 'rgb565', subframes: 8 }],
      right: ['1/n average, RGB565', { accumulation: 'average', format: 'rgb565', subframes: 8 }],
    },
  ],
  layout: 'side-by-side',
  createView(gl, values) {
    const renderer = new Renderer(gl, DICE.die);
    const blur = new MotionBlur(gl);
    return {
      draw(frame) {
        const { jitter, exposure, ...options } = values;
        blur.set({ ...options, exposure: exposure / 1000 });
        blur.render(frame, (sub) => renderer.draw(PACE * frame.sceneTime(sub.time), jitter ? sub : undefined));
      },
      status: () => describeBlur(blur.stats),
    };
  },
});
