import { Afterimage } from 'zanzo';
import { choice, slider, toggle } from '../app/controls.js';
import { defineScene } from '../app/scene.js';
import code from '../snippets/trails.ts?raw';
import { Renderer } from '../world/renderer.js';
import { COMET } from '../world/worlds.js';
import { BLUE, COMET_LAP } from './trail-parts.js';

/** After this many, a trail is too faint to see. */
const HALF_LIVES = 6;

export const scene = defineScene({
  caption:
    'Earlier frames fade at the same pace at any frame rate, and end at exactly the background. The fade can stand in for your clear, or be mixed into a finished frame as feedback.',
  code,
  controls: {
    halfLife: slider(0.25, 0, 2, 0.01, 's'),
    fade: choice('exponential', ['exponential', 'subtractive', 'brightening', 'tinted']),
    feedback: toggle(false),
    feedbackMix: choice('behind', ['behind', 'blend', 'lighten', 'darken', 'add']),
  },
  comparisons: [
    { name: 'Trails off and on', left: ['Trails off', { halfLife: 0 }], right: ['Trails on'] },
    {
      name: 'Two fades',
      left: ['Tinted', { fade: 'tinted' }],
      right: ['Brightening', { fade: 'brightening' }],
    },
    {
      name: 'Two kinds of feedback',
      left: ['Feedback, blend', { feedback: true, feedbackMix: 'blend' }],
      right: ['Feedback, behind', { feedback: true }],
    },
  ],
  layout: 'side-by-side',
  history: ({ halfLife }) => Math.min(HALF_LIVES * halfLife, COMET_LAP),
  createView(gl, values) {
    const renderer = new Renderer(gl, COMET);
    const trails = new Afterimage(gl, { background: renderer.drawScenery });
    return {
      reset: () => trails.reset(),
      draw(frame) {
        const { halfLife, fade, feedback, feedbackMix: mix } = values;
        const time = frame.sceneTime(frame.time);
        trails.set(fade === 'tinted' ? { fade: 'exponential', tint: BLUE } : { fade, tint: null });
        trails.set({ halfLife, mix, mode: feedback ? 'feedback' : 'translucent-clear' });
        trails.render(frame, () => (feedback ? renderer.draw(time) : renderer.drawActors(COMET.movers, time)));
      },
    };
  },
});
