import { InBetweens, MotionBlur, type MotionBlurOptions } from 'zanzo';
import { Renderer } from '../../demo/world/renderer.js';
import { TRIALS } from '../../demo/world/trials.js';
import type { World } from '../../demo/world/world.js';
import { DICE, WORLDS } from '../../demo/world/worlds.js';
import { countToReach, type DrawAt, FRAME, judgeMaker, plainLoop, SAME_EXPOSURE } from '../baselines.js';
import { withContext } from '../context.js';
import { pictureOf } from '../quality.js';
import { atLeast, atMost, table } from '../report.js';
import { timeEach } from '../timing.js';

const GOOD = 38;

function reconstructing(gl: WebGL2RenderingContext, renderer: Renderer, options: MotionBlurOptions): MotionBlur {
  const inBetweens = new InBetweens({ viewProjectionAt: (out, time) => renderer.viewProjectionAt(out, time) });
  return new MotionBlur(gl, { ...SAME_EXPOSURE, inBetweens, ...options });
}

interface Targets {
  fewer?: number;
  faster?: number;
}

/** For each scene: the fewest draws that reach 38 dB, against the plain loop at the quality that they give. */
async function compare(title: string, scenes: [string, World, Targets][], msaa = false): Promise<void> {
  const columns = [
    'Scene'.padEnd(8),
    'Draws'.padEnd(10),
    'dB   ',
    'ms   ',
    'Plain draws',
    'Plain ms',
    'Fewer draws',
    'Faster'.padEnd(12),
    'MB',
  ];
  const row = table(title, columns);
  await withContext(1080, msaa, async (gl) => {
    const [plain, makeJudge] = [plainLoop(gl), judgeMaker(gl)];
    for (const [name, world, { fewer, faster }] of scenes) {
      const renderer = new Renderer(gl, world);
      const draw: DrawAt = (time) => renderer.draw(time);
      const judge = makeJudge(draw);
      const blur = reconstructing(gl, renderer, {});
      const reconstructed = (): void => blur.render(FRAME, (sub) => renderer.drawWithMotion(sub));
      let psnr = 0;
      let draws = 0;
      while (psnr < GOOD && draws < 16) {
        blur.subframes = ++draws;
        psnr = judge.psnr(pictureOf(gl, reconstructed));
      }
      const plainDraws = countToReach(psnr, (count) => judge.psnr(pictureOf(gl, () => plain(draw, count))));
      const ms = await timeEach(gl, { reconstructed, plain: () => plain(draw, plainDraws) }, 100);
      const ratio = (value: number, target?: number): string =>
        target ? atLeast(value, target) : `${value.toFixed(2)}×`;
      const megabytes = blur.stats.bytes / 1e6;
      row(
        name,
        `${draws}${draws > 6 ? ' (≤ 6 MISSED)' : ''}`,
        psnr,
        ms.reconstructed,
        `${plainDraws}`,
        ms.plain,
        ratio(plainDraws / draws, fewer),
        ratio(ms.plain / ms.reconstructed, faster),
        msaa ? megabytes : atMost(megabytes, 200, ''),
      );
      blur.dispose();
    }
  });
}

export async function inBetweens(): Promise<void> {
  const usual = { fewer: 6, faster: 2 };
  await compare('In-betweens at 1080p', [
    ['cube', WORLDS.cube, usual],
    ['swarm', WORLDS.swarm, usual],
    ['pan', WORLDS.pan, usual],
    ['heavy', WORLDS.heavy, { faster: 5 }],
    ['die', DICE.die, {}],
    ['dice', DICE.dice, {}],
    ...Object.entries(TRIALS).map(([name, world]): [string, World, Targets] => [name, world, {}]),
  ]);
  await compare('In-betweens at 1080p with 4× MSAA', [['swarm', WORLDS.swarm, {}]], true);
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
    const between = reconstructing(gl, renderer, {});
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
