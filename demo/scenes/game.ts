import { MotionBlur, MotionMeter } from 'zanzo';
import { slider, toggle } from '../app/controls.js';
import { addPlot } from '../app/plot.js';
import { defineScene } from '../app/scene.js';
import { HALF_WIDTH, Juggling, STEP } from '../world/juggling.js';
import { Renderer } from '../world/renderer.js';
import { boxOf } from '../world/world.js';

const PLOTTED_FRAMES = 240;
const KEYS: Readonly<Record<string, number | undefined>> = { ArrowLeft: -0.5, ArrowRight: 0.5 };

function listen(canvas: HTMLCanvasElement, game: Juggling): void {
  const aimAt = (x: number): void => void (game.aim = Math.min(Math.max(x, -HALF_WIDTH), HALF_WIDTH));
  canvas.addEventListener('pointermove', ({ offsetX }) => {
    aimAt((5.1 * (offsetX - canvas.clientWidth / 2)) / Math.min(canvas.clientWidth, canvas.clientHeight));
  });
  addEventListener('keydown', ({ key }) => KEYS[key] && aimAt((game.aim ?? 0) + KEYS[key]));
}

export const game = defineScene({
  caption:
    'Keep the dice up with the pointer or the arrow keys. The game steps at 50 Hz, and the count follows its motion and the load.',
  controls: {
    load: slider(1, 1, 200, 1),
    budgeted: toggle(true),
    budget: slider(8, 1, 30, 0.5),
    shutter: slider(1, 0, 1, 0.01),
    keepShutter: toggle(false),
    stillLayer: toggle(true),
  },
  contrast: { shutter: 0 },
  history: 0.6,
  create(gl, values) {
    const juggling = new Juggling();
    const { movers } = juggling.world;
    const boxes = movers.map(boxOf);
    const renderer = new Renderer(gl, juggling.world);
    const blur = new MotionBlur(gl);
    const meter = new MotionMeter((out, time) => renderer.viewProjectionAt(out, time));
    const series = Object.entries({ 'sub-frames': '#7ee787', 'pass, ms': '#ffd866', 'frame, ms': '#79c0ff' });
    const plot = addPlot(
      'frame',
      series.map(([label, stroke]) => ({ label, stroke, points: { show: false } })),
      { x: { time: false }, y: { range: [0, 40] } },
    );
    const log: number[][] = [[], [], [], []];
    let frames = 0;
    let running = false;
    listen(gl.canvas as HTMLCanvasElement, juggling);

    function drawMovers(time: number): void {
      if (!values.stillLayer) renderer.drawScenery();
      for (let round = 0; round < values.load; round++) renderer.drawActors(movers, time);
    }

    return {
      reset: () => (running = false),
      draw(frame, sceneTime) {
        const time = sceneTime(frame.time);
        if (!running) juggling.restart(time - 2 * STEP);
        running = true;
        while (juggling.time < time) juggling.step();

        const { shutter, keepShutter } = values;
        blur.set({ shutter, keepShutter, budget: values.budgeted ? values.budget : Infinity });
        const delta = time - sceneTime(frame.time - frame.delta);
        const measured = meter.measure({ time, delta }, boxes, [0, 0, gl.canvas.width, gl.canvas.height], blur);
        blur.render(measured, (sub) => drawMovers(sub.time), values.stillLayer ? renderer.drawScenery : undefined);

        [frames++, blur.stats.subframes, blur.stats.cost || 0, 1000 * frame.delta].forEach((value, index) => {
          if (log[index].push(value) > PLOTTED_FRAMES) log[index].shift();
        });
        plot.setData([log[0], ...log.slice(1)]);
      },
      status() {
        const { subframes, shutter, limitedBy } = blur.stats;
        return `score ${juggling.streak}, sub-frames: ${subframes}, shutter ${shutter.toFixed(2)}${limitedBy ? `, limited by ${limitedBy}` : ''}`;
      },
    };
  },
});
