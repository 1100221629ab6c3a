import { InBetweens, MotionBlur } from 'zanzo';
import { Renderer } from '../../demo/world/renderer.js';
import { TRIALS } from '../../demo/world/trials.js';
import type { World } from '../../demo/world/world.js';
import { DICE, WORLDS } from '../../demo/world/worlds.js';
import { countToReach, type DrawAt, FRAME, judgeMaker, plainLoop, SAME_EXPOSURE } from '../baselines.js';
import { withContext } from '../context.js';
import { pictureOf } from '../quality.js';
import { atLeast, table } from '../report.js';
import { timeEach } from '../timing.js';

const GOOD = 38;
const MOST_DRAWS = 32;

function reconstructing(gl: WebGL2RenderingContext, renderer: Renderer): MotionBlur {
  const inBetweens = new InBetweens({ viewProjectionAt: (out, time) => renderer.viewProjectionAt(out, time) });
  return new MotionBlur(gl, { ...SAME_EXPOSURE, inBetweens });
}

/** Draws the movers alone, over a still layer. */
class MoversRenderer extends Renderer {
  constructor(gl: WebGL2RenderingContext, world: World) {
    super(gl, { ...world, scenery: [] });
  }

  override clear(): void {}
}

interface Case {
  name: string;
  world: World;
  stillLayer?: boolean;
}

/** For each scene: in-betweens against zanzo's exact blur, each with the fewest draws that reach 38 dB. */
async function compare(title: string, cases: readonly Case[], msaa = false): Promise<void> {
  const columns = ['Scene'.padEnd(16), 'Draws', 'dB   ', 'ms   ', 'Exact draws', 'Exact dB', 'Exact ms'];
  const row = table(title, [...columns, 'Faster'.padEnd(22), 'MB']);
  await withContext(1080, msaa, async (gl) => {
    const makeJudge = judgeMaker(gl);
    for (const { name, world, stillLayer } of cases) {
      const [renderer, movers] = [new Renderer(gl, world), new MoversRenderer(gl, world)];
      const judge = makeJudge((time) => renderer.draw(time));
      const [between, exact] = [reconstructing(gl, renderer), new MotionBlur(gl, SAME_EXPOSURE)];
      const methods = {
        // The scenery is drawn at time 0, the middle of the exposure.
        between: stillLayer
          ? () => between.render(FRAME, (sub) => movers.drawWithMotion(sub), renderer.drawScenery)
          : () => between.render(FRAME, (sub) => renderer.drawWithMotion(sub)),
        exact: () => exact.render(FRAME, (sub) => renderer.draw(sub.time)),
      };
      const psnrWith = (blur: MotionBlur, frame: () => void, count: number): number => {
        blur.subframes = count;
        return judge.psnr(pictureOf(gl, frame));
      };
      let [draws, psnr] = [0, 0];
      while (psnr < GOOD && draws < MOST_DRAWS) psnr = psnrWith(between, methods.between, ++draws);
      const exactDraws = countToReach(GOOD, (count) => psnrWith(exact, methods.exact, count));
      const exactPsnr = psnrWith(exact, methods.exact, exactDraws);
      const ms = await timeEach(gl, methods, 100);
      const faster = psnr < GOOD ? `under ${GOOD} dB: MISSED` : atLeast(ms.exact / ms.between, 1.5);
      row(name, `${draws}`, psnr, ms.between, `${exactDraws}`, exactPsnr, ms.exact, faster, between.stats.bytes / 1e6);
      between.dispose();
      exact.dispose();
    }
  });
}

export async function inBetweens(): Promise<void> {
  await compare('In-betweens at 1080p', [
    ...Object.entries({ ...WORLDS, ...DICE, ...TRIALS }).map(([name, world]) => ({ name, world })),
    { name: 'pan, still layer', world: WORLDS.pan, stillLayer: true },
  ]);
  await compare('In-betweens at 1080p with 4× MSAA', [{ name: 'swarm', world: WORLDS.swarm }], true);
}

/** The data of the plot in the docs. */
export async function qualityAgainstTime(): Promise<void> {
  const row = table('Quality against time: the swarm at 1080p', ['Method'.padEnd(12), 'Draws', 'ms   ', 'dB']);
  await withContext(1080, false, async (gl) => {
    const { movers } = WORLDS.swarm;
    const renderer = new Renderer(gl, WORLDS.swarm);
    const draw: DrawAt = (time) => renderer.draw(time);
    const [plain, judge] = [plainLoop(gl), judgeMaker(gl)(draw)];
    const exact = new MotionBlur(gl, SAME_EXPOSURE);
    const between = reconstructing(gl, renderer);
    const counts = [4, 8, 16, 32, 64];
    const methods: [string, number[], (count: number) => void][] = [
      ['plain loop', counts, (count) => plain(draw, count)],
      ['MotionBlur', counts, () => exact.render(FRAME, (sub) => draw(sub.time))],
      [
        'still layer',
        counts,
        () => exact.render(FRAME, (sub) => renderer.drawActors(movers, sub.time), renderer.drawScenery),
      ],
      ['in-betweens', [1, 2, 3, 4, 6, 8], () => between.render(FRAME, (sub) => renderer.drawWithMotion(sub))],
    ];
    for (const [method, ownCounts, render] of methods) {
      for (const count of ownCounts) {
        exact.subframes = between.subframes = count;
        const frame = (): void => render(count);
        row(method, `${count}`, (await timeEach(gl, { frame }, 50)).frame, judge.psnr(pictureOf(gl, frame)));
      }
    }
  });
}
