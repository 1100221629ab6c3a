import { InBetweens, MotionBlur } from 'zanzo';
import { choice, slider, toggle } from '../app/controls.js';
import { defineScene } from '../app/scene.js';
import code from '../snippets/in-betweens.ts?raw';
import { Renderer } from '../world/renderer.js';
import { TRIALS } from '../world/trials.js';
import { DICE, WORLDS } from '../world/worlds.js';
import { describeBlur, exposureControl } from './blur-parts.js';

const SUBJECTS = { ...DICE, pan: WORLDS.pan, wheel: TRIALS.wheel, fence: TRIALS.fence };
/** The subjects' units of time in a second. */
const PACE = 20;

export const scene = defineScene({
  caption:
    'With few draws, a fast object shows as separate copies. In-betweens rebuild the instants between the draws from motion and depth. Drag the divider.',
  code,
  controls: {
    draws: { ...slider(4, 1, 256, 1), presets: [3, 4, 6] },
    inBetweens: toggle(true),
    showMotion: toggle(false),
  },
  shared: {
    subject: choice('dice', Object.keys(SUBJECTS) as (keyof typeof SUBJECTS)[]),
    exposure: exposureControl(40),
  },
  comparisons: [
    { name: 'Without and with', left: ['4 plain draws', { inBetweens: false }], right: ['4 draws, in-betweens'] },
    {
      name: 'Against 64 draws',
      left: ['64 plain draws', { draws: 64, inBetweens: false }],
      right: ['4 draws, in-betweens'],
    },
  ],
  layout: 'wipe',
  createView(gl, values, shared) {
    const renderers: Partial<Record<keyof typeof SUBJECTS, Renderer>> = {};
    const blur = new MotionBlur(gl, { phase: 'center' });
    const between = new InBetweens();
    return {
      draw(frame) {
        const renderer = (renderers[shared.subject] ??= new Renderer(gl, SUBJECTS[shared.subject]));
        const worldTime = (time: number): number => PACE * frame.sceneTime(time);
        between.viewProjectionAt = (out, time) => renderer.viewProjectionAt(out, worldTime(time));
        between.showMotion = values.showMotion;
        const inBetweens = values.inBetweens ? between : null;
        blur.set({ exposure: shared.exposure / 1000, subframes: values.draws, inBetweens });
        blur.render(frame, (sub) => renderer.drawWithMotion(sub, worldTime));
      },
      status: () => describeBlur(blur.stats),
    };
  },
});
