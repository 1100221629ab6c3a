import { Afterimage, type AfterimageOptions, type Rgb } from 'zanzo';
import { choice, slider, type Values } from '../app/controls.js';
import { defineScene, megabytes } from '../app/scene.js';
import { Renderer } from '../world/renderer.js';
import { COMET } from '../world/worlds.js';

export const BLUE: Rgb = [0.2, 0.45, 1];

export const FADE_CONTROLS = {
  halfLife: slider(0.15, 0, 2, 0.01),
  fade: choice('exponential', ['exponential', 'subtractive', 'tinted', 'brightening']),
};

export function fadeOptions({ halfLife, fade }: Values<typeof FADE_CONTROLS>): AfterimageOptions {
  return fade === 'tinted' ? { halfLife, fade: 'exponential', tint: BLUE } : { halfLife, fade, tint: null };
}

/** The parts of a scene instance that follow from its pass. */
export function reporting(trails: Afterimage): { reset: () => void; status: () => string } {
  return { reset: () => trails.reset(), status: () => `${trails.stats.format}, ${megabytes(trails.stats.bytes)}` };
}

export const translucentClear = defineScene({
  caption: 'The wall is drawn translucently in place of the clear, and the cube on top.',
  controls: FADE_CONTROLS,
  contrast: { fade: 'tinted' },
  history: 1,
  create(gl, values) {
    const renderer = new Renderer(gl, COMET);
    const trails = new Afterimage(gl, { background: renderer.drawScenery });
    return {
      ...reporting(trails),
      draw(frame, sceneTime) {
        trails.set(fadeOptions(values));
        trails.render(frame, () => renderer.drawActors(COMET.movers, sceneTime(frame.time)));
      },
    };
  },
});

export const feedback = defineScene({
  caption: 'The game draws its whole frame, and the history is mixed in behind the cube.',
  controls: { ...FADE_CONTROLS, mix: choice('behind', ['behind', 'blend', 'lighten', 'darken', 'add']) },
  contrast: { mix: 'blend' },
  history: 1,
  create(gl, values) {
    const renderer = new Renderer(gl, COMET);
    const trails = new Afterimage(gl, { mode: 'feedback' });
    return {
      ...reporting(trails),
      draw(frame, sceneTime) {
        trails.set({ ...fadeOptions(values), mix: values.mix });
        trails.render(frame, () => renderer.draw(sceneTime(frame.time)));
      },
    };
  },
});
