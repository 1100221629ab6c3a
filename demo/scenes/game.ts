import { MotionBlur, MotionMeter } from 'zanzo';
import { slider, toggle } from '../app/controls.js';
import { defineScene } from '../app/scene.js';
import code from '../snippets/fixed-step.ts?raw';
import { HALF_WIDTH, Juggling } from '../world/juggling.js';
import { Renderer } from '../world/renderer.js';
import { boxOf } from '../world/world.js';
import { BUDGET, describeBlur, exposureControl, OFF_AND_ON, reportOn } from './blur-parts.js';

const PLOTTED_FRAMES = 240;
const KEYS: Readonly<Record<string, number | undefined>> = { ArrowLeft: -0.5, ArrowRight: 0.5 };
/** The width of the world that the canvas's shorter side shows. */
const VISIBLE_WIDTH = 5.1;

const juggling = new Juggling();
const { movers } = juggling.world;
const boxes = movers.map(boxOf);

function aimAt(x: number): void {
  juggling.aim = Math.min(Math.max(x, -HALF_WIDTH), HALF_WIDTH);
}

export const scene = defineScene({
  caption:
    'Keep the dice up with the pointer or the arrow keys. The game steps at 50 Hz, and zanzo draws as often as the motion needs and the budget allows. Raise the load under Controls to see it adapt.',
  code,
  controls: { exposure: exposureControl(25), load: slider(1, 1, 200, 1), stillLayer: toggle(true) },
  shared: BUDGET,
  comparisons: [OFF_AND_ON],
  layout: 'wipe',
  opensSingle: true,
  plot: {
    title: 'draws and time',
    xLabel: 'frame',
    lines: { draws: '#7ee787', 'blur, ms': '#ffd866', 'frame, ms': '#79c0ff' },
    // One stall must not flatten the rest.
    y: { range: (_, __, most) => [0, Math.min(Math.max(most, 20), 100)] },
  },
  start: () => addEventListener('keydown', ({ key }) => KEYS[key] && aimAt((juggling.aim ?? 0) + KEYS[key])),
  createView(gl, values, shared) {
    const canvas = gl.canvas as HTMLCanvasElement;
    const renderer = new Renderer(gl, juggling.world);
    const blur = new MotionBlur(gl);
    const meter = new MotionMeter((out, time) => renderer.viewProjectionAt(out, time));
    const log: { frame: number; draws: number; cost: number | null; interval: number }[] = [];
    canvas.addEventListener('pointermove', ({ offsetX }) => {
      aimAt((VISIBLE_WIDTH * (offsetX - canvas.clientWidth / 2)) / Math.min(canvas.clientWidth, canvas.clientHeight));
    });

    function drawMovers(time: number): void {
      if (!values.stillLayer) renderer.drawScenery();
      for (let round = 0; round < values.load; round++) renderer.drawActors(movers, time);
    }

    function record(interval: number): void {
      const { subframes: draws, cost } = blur.stats;
      // Without a budget the pass times nothing, and `cost` keeps its last value.
      const isTimed = Number.isFinite(cost) && shared.budget !== Infinity && values.exposure > 0;
      log.push({ frame: (log.at(-1)?.frame ?? 0) + 1, draws, cost: isTimed ? cost : null, interval });
      if (log.length > PLOTTED_FRAMES) log.shift();
    }

    return {
      draw({ time: clock, delta, speed, sceneTime, interval }) {
        const time = sceneTime(clock);
        juggling.advanceTo(time);
        // A frame that is drawn in a pause has no deadline.
        blur.set({ exposure: (speed * values.exposure) / 1000, budget: interval === null ? Infinity : shared.budget });
        const frame = meter.measure({ time, delta: speed * delta }, boxes, [0, 0, canvas.width, canvas.height], blur);
        blur.render(frame, (sub) => drawMovers(sub.time), values.stillLayer ? renderer.drawScenery : undefined);
        if (interval !== null) record(interval);
      },
      status: () => `Score ${juggling.streak}, ${describeBlur(blur.stats)}`,
      limit: reportOn(() => blur.stats).limit,
      measurements: () => [
        log.map(({ frame }) => frame),
        ...(['draws', 'cost', 'interval'] as const).map((name) => log.map((entry) => entry[name])),
      ],
    };
  },
});
