import { InBetweens, MotionBlur } from 'zanzo';
import { choice, slider, toggle } from '../app/controls.js';
import { defineScene, megabytes } from '../app/scene.js';
import { Renderer } from '../world/renderer.js';
import { TRIALS } from '../world/trials.js';
import { DICE, WORLDS } from '../world/worlds.js';

const SUBJECTS = { ...DICE, pan: WORLDS.pan, wheel: TRIALS.wheel, fence: TRIALS.fence };
/** The subjects' units of time in a second. */
const PACE = 30;

export const inBetweens = defineScene({
  caption:
    'A few draws, and the instants between them rebuilt from motion and depth. Choose the wipe to see it beside 256 real draws.',
  controls: {
    draws: { ...slider(4, 1, 256, 1), presets: [3, 4, 6] },
    inBetweens: toggle(true),
    showMotion: toggle(false),
  },
  shared: { subject: choice('dice', Object.keys(SUBJECTS) as (keyof typeof SUBJECTS)[]) },
  contrast: { draws: 256, inBetweens: false },
  create(gl, values, shared) {
    const renderers: Partial<Record<keyof typeof SUBJECTS, Renderer>> = {};
    const blur = new MotionBlur(gl, { shutter: 1, phase: 'center' });
    const between = new InBetweens();
    return {
      draw(frame, sceneTime) {
        const renderer = (renderers[shared.subject] ??= new Renderer(gl, SUBJECTS[shared.subject]));
        const worldTime = (time: number): number => PACE * sceneTime(time);
        between.viewProjectionAt = (out, time) => renderer.viewProjectionAt(out, worldTime(time));
        between.showMotion = values.showMotion;
        blur.set({ subframes: values.draws, inBetweens: values.inBetweens ? between : null });
        blur.render(frame, (sub) => renderer.drawWithMotion(sub, worldTime));
      },
      status: () => `draws: ${blur.stats.subframes}, ${megabytes(blur.stats.bytes)}`,
    };
  },
});
