import { Application } from 'pixi.js';
import { addMotionBlur, AfterimageContainer, GhostContainer } from 'zanzo/pixi';
import { toggle } from '../app/controls.js';
import { defineScene } from '../app/scene.js';
import code from '../snippets/pixi.ts?raw';
import { ARENA, Dash } from '../world/dash.js';
import { BUDGET, exposureControl, reportOn } from './blur-parts.js';

const PLAIN = ['Plain PixiJS', { exposure: 0, ghosts: false, trails: false }] as const;
const HALF_LIFE = 0.06;

export const scene = defineScene({
  caption:
    'The hero leaves ghosts during a dash, the sparks leave trails, and whatever moves or turns is blurred along its own path. Each effect is one line.',
  code,
  controls: { exposure: exposureControl(25), ghosts: toggle(true), trails: toggle(true) },
  shared: BUDGET,
  comparisons: [
    { name: 'All three', left: PLAIN, right: ['Blur, ghosts, trails'] },
    { name: 'Blur alone', left: PLAIN, right: ['Motion blur', { ghosts: false, trails: false }] },
  ],
  layout: 'side-by-side',
  stencil: true,
  history: () => 0.35,
  async createView(gl, values, shared) {
    const app = new Application();
    // The page has the canvas and the frame loop.
    await app.init({ canvas: gl.canvas, context: gl, preference: 'webgl', autoStart: false, background: 0x141a2c });
    const { stage, ticker, renderer } = app;
    const dash = new Dash();
    const blur = addMotionBlur(app);
    const trails = new AfterimageContainer({ ticker, children: [dash.sparks] });
    const ghosts = new GhostContainer(dash.hero, { ticker, count: 6, opacity: 0.8, tint: 0x66ccff, blendMode: 'add' });
    stage.addChild(dash.level, dash.saw, trails, ghosts, dash.hero);

    return {
      reset: () => [blur, trails, ghosts].forEach((effect) => effect.reset()),
      draw({ time, delta, sceneTime }) {
        const { width, height } = gl.canvas;
        if (width !== renderer.width || height !== renderer.height) renderer.resize(width, height);
        stage.position.set(width / 2, height / 2);
        stage.scale.set(Math.min(width, height) / ARENA);
        blur.set({ exposure: values.exposure / 1000, budget: shared.budget });
        ghosts.visible = values.ghosts;
        trails.halfLife = values.trails ? HALF_LIFE : 0;
        dash.pose(sceneTime(time));
        ticker.lastTime = 1000 * (time - delta);
        ticker.update(1000 * time);
      },
      ...reportOn(() => blur.stats),
    };
  },
});
