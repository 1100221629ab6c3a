import { MotionBlur, type MotionBlurOptions } from 'zanzo';
import { Renderer } from '../../demo/world/renderer.js';
import { WORLDS } from '../../demo/world/worlds.js';
import { type DrawAt, floorLoop, FRAME, judgeMaker, plainLoop, SAME_EXPOSURE } from '../baselines.js';
import { withContext } from '../context.js';
import { pictureOf } from '../quality.js';
import { atLeast, atMost, table } from '../report.js';
import { timeEach } from '../timing.js';

function blurred(blur: MotionBlur, draw: DrawAt): () => void {
  return () => blur.render(FRAME, (sub) => draw(sub.time));
}

/** Sixteen sub-frames at 1080p, against the plain loop and the floor. */
export async function blur(): Promise<void> {
  const columns = ['Scene', 'MSAA', 'Moving', 'Plain ms', 'dB   ', 'zanzo ms', 'dB   ', 'Floor ms'];
  const row = table('16 sub-frames at 1080p', [...columns, 'Plain ÷ zanzo', 'zanzo ÷ floor', 'MB']);
  for (const msaa of [false, true]) {
    await withContext(1080, msaa, async (gl) => {
      const [plain, floor, makeJudge] = [plainLoop(gl), floorLoop(gl), judgeMaker(gl)];
      const pass = new MotionBlur(gl, { ...SAME_EXPOSURE, subframes: 16 });
      for (const [name, world] of Object.entries(msaa ? { cube: WORLDS.cube } : WORLDS)) {
        const renderer = new Renderer(gl, world);
        const draw: DrawAt = (time) => renderer.draw(time);
        const methods = { plain: () => plain(draw, 16), zanzo: blurred(pass, draw), floor: () => floor(draw, 16) };
        const judge = makeJudge(draw);
        const ms = await timeEach(gl, methods);
        const [speedUp, overFloor] = [ms.plain / ms.zanzo, ms.zanzo / ms.floor];
        row(
          name,
          `${pass.stats.samples}`,
          `${Math.round(100 * judge.movingShare)}%`,
          ms.plain,
          judge.psnr(pictureOf(gl, methods.plain)),
          ms.zanzo,
          judge.psnr(pictureOf(gl, methods.zanzo)),
          ms.floor,
          atLeast(speedUp, 1),
          name === 'cube' ? atMost(overFloor, msaa ? 1.1 : 1.15) : `${overFloor.toFixed(2)}×`,
          msaa ? pass.stats.bytes / 1e6 : atMost(pass.stats.bytes / 1e6, 128, ''),
        );
      }
    });
  }
}

const OPTION_SETS: MotionBlurOptions[] = [
  { subframes: 2 },
  { subframes: 8 },
  {},
  { subframes: 1024 },
  { accumulation: 'average' },
  { accumulation: 'additive' },
  { format: 'rgba16f' },
  { format: 'rgba32f' },
  { composite: 'over' },
  { keepDepth: true },
  { input: 'linear' },
  { input: 'hdr' },
];

/** What each option costs. */
export async function blurOptions(): Promise<void> {
  const row = table('The cube at 1080p, with 16 sub-frames unless stated', ['Options'.padEnd(28), 'ms     ', 'MB']);
  await withContext(1080, false, async (gl) => {
    const renderer = new Renderer(gl, WORLDS.cube);
    for (const options of OPTION_SETS) {
      const pass = new MotionBlur(gl, { ...SAME_EXPOSURE, subframes: 16, ...options });
      const { ms } = await timeEach(gl, { ms: blurred(pass, (time) => renderer.draw(time)) });
      row(JSON.stringify(options), ms, pass.stats.bytes / 1e6);
      pass.dispose();
    }
  });
}

/** Every scene at every count and size: zanzo must never be the slower. */
export async function blurSweep(): Promise<void> {
  const counts = [2, 4, 9, 24, 64];
  const columns = ['Scene', 'Height', ...counts.map((count) => `N = ${count}`), 'Worst', 'Worst dB lost'];
  const row = table('Plain loop ÷ zanzo', columns);
  for (const height of [360, 1080, 2160]) {
    await withContext(height, false, async (gl) => {
      const plain = plainLoop(gl);
      const makeJudge = height === 360 ? judgeMaker(gl) : null;
      const pass = new MotionBlur(gl, SAME_EXPOSURE);
      for (const [name, world] of Object.entries(WORLDS)) {
        const renderer = new Renderer(gl, world);
        const draw: DrawAt = (time) => renderer.draw(time);
        const judge = makeJudge?.(draw);
        const ratios: number[] = [];
        const losses: number[] = [];
        for (const count of counts) {
          pass.subframes = count;
          const methods = { plain: () => plain(draw, count), zanzo: blurred(pass, draw) };
          const ms = await timeEach(gl, methods, 60);
          ratios.push(ms.plain / ms.zanzo);
          if (judge) losses.push(judge.psnr(pictureOf(gl, methods.plain)) - judge.psnr(pictureOf(gl, methods.zanzo)));
        }
        row(name, `${height}`, ...ratios, atLeast(Math.min(...ratios), 1), judge ? Math.max(...losses) : '');
      }
    });
  }
}
