import { Ghosts } from 'zanzo';
import { slider, toggle } from '../app/controls.js';
import { defineScene, megabytes } from '../app/scene.js';
import { Renderer } from '../world/renderer.js';
import { RUNNER } from '../world/runner.js';
import { BLUE } from './trails.js';

export const ghosts = defineScene({
  caption: 'Each ghost is one even layer, and the pillars hide it as they hide the runner.',
  controls: {
    count: slider(5, 0, 12, 1),
    spacing: slider(0.1, 0.01, 0.3, 0.01),
    opacity: slider(0.7, 0, 1, 0.01),
    blue: toggle(true),
  },
  contrast: { blue: false },
  create(gl, values) {
    const renderer = new Renderer(gl, RUNNER);
    const pass = new Ghosts(gl);
    return {
      draw(frame, sceneTime) {
        const { blue, ...options } = values;
        pass.set({ ...options, tint: blue ? BLUE : null });
        renderer.draw(sceneTime(frame.time));
        pass.render(frame, (ghost) => renderer.drawActors(RUNNER.movers, sceneTime(ghost.time)));
      },
      status: () => `ghosts: ${pass.stats.ghosts}, ${megabytes(pass.stats.bytes)}`,
    };
  },
});
