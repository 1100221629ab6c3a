import { Ghosts } from 'zanzo';
import { slider, toggle } from '../app/controls.js';
import { defineScene } from '../app/scene.js';
import code from '../snippets/ghosts.ts?raw';
import { Renderer } from '../world/renderer.js';
import { RUNNER } from '../world/runner.js';
import { BLUE } from './trail-parts.js';

export const scene = defineScene({
  caption:
    'The runner is drawn again as it was a moment ago. Each ghost is one even layer, and the pillars hide it as they hide the runner.',
  code,
  controls: {
    count: slider(5, 0, 12, 1),
    spacing: slider(0.1, 0.01, 0.3, 0.01, 's'),
    opacity: slider(0.7, 0, 1, 0.01),
    tinted: toggle(true),
  },
  comparisons: [{ name: 'Plain and tinted', left: ['Plain ghosts', { tinted: false }], right: ['Tinted ghosts'] }],
  layout: 'wipe',
  opensSingle: true,
  createView(gl, values) {
    const renderer = new Renderer(gl, RUNNER);
    const ghosts = new Ghosts(gl);
    return {
      draw(frame) {
        const { tinted, ...options } = values;
        ghosts.set({ ...options, tint: tinted ? BLUE : null });
        renderer.draw(frame.sceneTime(frame.time));
        ghosts.render(frame, (ghost) => renderer.drawActors(RUNNER.movers, frame.sceneTime(ghost.time)));
      },
    };
  },
});
