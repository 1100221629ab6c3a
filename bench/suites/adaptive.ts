import { mat4 } from 'gl-matrix';
import { MotionBlur, MotionMeter, PointStreaks } from 'zanzo';
import { Renderer } from '../../demo/world/renderer.js';
import { StarField } from '../../demo/world/star-field.js';
import { boxOf, type World } from '../../demo/world/world.js';
import { WORLDS } from '../../demo/world/worlds.js';
import { countToReach, type DrawAt, FRAME, judgeMaker, plainLoop, SAME_EXPOSURE } from '../baselines.js';
import { withContext } from '../context.js';
import { pictureOf } from '../quality.js';
import { atLeast, atMost, log, table } from '../report.js';
import { nextAnimationFrame, timeEach } from '../timing.js';

const BUDGET = 8;
const PHASE_FRAMES = 120;

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;

/** Runs real animation frames, and returns each one's count and its time on the GPU. */
async function playFrames(
  gl: WebGL2RenderingContext,
  blur: MotionBlur,
  frames: number,
  draw: (frame: number, time: number) => void,
  busy = 0,
): Promise<{ counts: number[]; costs: number[] }> {
  const { TIME_ELAPSED_EXT } = gl.getExtension('EXT_disjoint_timer_query_webgl2') as { TIME_ELAPSED_EXT: GLenum };
  const counts: number[] = [];
  const costs: number[] = [];
  // There is one timer query at a time. Where the pass has it, this reads along.
  const frameOf = new Map<WebGLQuery, number>();
  const { prototype } = WebGL2RenderingContext;
  gl.beginQuery = (target, query) => {
    frameOf.set(query, counts.length);
    prototype.beginQuery.call(gl, target, query);
  };
  const collect = (): void => {
    for (const [query, frame] of frameOf) {
      if (!gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE)) continue;
      costs[frame] = (gl.getQueryParameter(query, gl.QUERY_RESULT) as number) / 1e6;
      frameOf.delete(query);
    }
  };
  while (counts.length < frames + 8) {
    await nextAnimationFrame();
    collect();
    if (!blur.timerQueries) gl.beginQuery(TIME_ELAPSED_EXT, gl.createQuery());
    blur.render({ ...FRAME, motion: 100 }, (sub) => draw(counts.length, sub.time));
    if (!blur.timerQueries) gl.endQuery(TIME_ELAPSED_EXT);
    counts.push(blur.stats.subframes);
    gl.flush();
    for (const until = performance.now() + busy; performance.now() < until;);
  }
  return { counts: counts.slice(0, frames), costs: costs.slice(0, frames) };
}

export async function budget(): Promise<void> {
  const columns = [
    'Height',
    'Timer',
    'Counts: before, tripled, after',
    'Frames to get inside',
    'Inside',
    'Used',
    'Changes',
    'Used after',
    'Count on a busy page',
  ];
  const row = table(`An ${BUDGET} ms budget while the cube's cost triples for ${PHASE_FRAMES} frames`, columns);
  for (const height of [720, 1080]) {
    for (const timerQueries of [true, false]) {
      await withContext(height, false, async (gl) => {
        if (!gl.getExtension('EXT_disjoint_timer_query_webgl2')) return log('This needs timer queries to judge by.');
        const renderer = new Renderer(gl, WORLDS.cube);
        const makeBlur = (): MotionBlur => new MotionBlur(gl, { ...SAME_EXPOSURE, budget: BUDGET, timerQueries });
        const blur = makeBlur();
        const { counts, costs } = await playFrames(gl, blur, 3 * PHASE_FRAMES, (frame, time) => {
          const rounds = Math.floor(frame / PHASE_FRAMES) === 1 ? 3 : 1;
          for (let round = 0; round < rounds; round++) renderer.draw(time);
        });
        const onBusyPage = await playFrames(gl, makeBlur(), 40, (_, time) => renderer.draw(time), 25);
        const loaded = costs.slice(PHASE_FRAMES, 2 * PHASE_FRAMES);
        const settled = loaded.slice(10);
        const lateCounts = counts.slice(PHASE_FRAMES + 40, 2 * PHASE_FRAMES);
        row(
          `${height}`,
          `${blur.stats.timer}`,
          [1, 2, 3].map((phase) => counts[phase * PHASE_FRAMES - 1]).join(', '),
          atMost(
            loaded.findIndex((cost) => cost <= BUDGET),
            10,
            '',
          ),
          atLeast(100 * mean(settled.map((cost) => Number(cost <= BUDGET))), 95, '%'),
          atLeast((100 * mean(settled)) / BUDGET, 70, '%'),
          `${lateCounts.filter((count, index) => index > 0 && count !== lateCounts[index - 1]).length}`,
          atLeast((100 * mean(costs.slice(-PHASE_FRAMES / 2))) / BUDGET, 70, '%'),
          `${onBusyPage.counts.at(-1)}`,
        );
      });
    }
  }
}

/** The cube, shrunk until its bounds are a tenth of the screen. */
const SMALL_CUBE: World = {
  ...WORLDS.cube,
  movers: WORLDS.cube.movers.map((cube) => ({
    ...cube,
    pose(model, time) {
      cube.pose(model, time);
      mat4.scale(model, model, [0.58, 0.58, 0.58]);
    },
  })),
};

export async function stillLayer(): Promise<void> {
  const columns = [
    'Scene'.padEnd(10),
    'MSAA',
    'Bounds',
    'Plain ms',
    'Full ms',
    'Still ms',
    'Plain ÷ still',
    'Pixels over 1 level off',
  ];
  const row = table('A still layer, with 16 sub-frames at 1080p', columns);
  for (const [name, world, msaa] of [
    ['small cube', SMALL_CUBE, false],
    ['small cube', SMALL_CUBE, true],
    ['swarm', WORLDS.swarm, false],
    ['heavy', WORLDS.heavy, false],
  ] as const) {
    await withContext(1080, msaa, async (gl) => {
      const { width, height } = gl.canvas;
      const renderer = new Renderer(gl, world);
      const meter = new MotionMeter((out, time) => renderer.viewProjectionAt(out, time));
      const boxes = world.movers.map(boxOf);
      const plain = plainLoop(gl);
      const [full, layered] = [0, 1].map(() => new MotionBlur(gl, { ...SAME_EXPOSURE, subframes: 16 }));
      const measure = (): ReturnType<MotionMeter['measure']> =>
        meter.measure(FRAME, boxes, [0, 0, width, height], layered);
      const methods = {
        plain: () => plain((time) => renderer.draw(time), 16),
        full: () => full.render(FRAME, (sub) => renderer.draw(sub.time)),
        still: () =>
          layered.render(measure(), (sub) => renderer.drawActors(world.movers, sub.time), renderer.drawScenery),
      };
      const ms = await timeEach(gl, methods, 100);
      const expected = pictureOf(gl, methods.full);
      const off = pictureOf(gl, methods.still).filter((value, at) => Math.abs(value - expected[at]) > 1).length;
      const { bounds } = measure();
      const ratio = ms.plain / ms.still;
      const share = `${Math.round((100 * bounds[2] * bounds[3]) / (width * height))}%`;
      row(
        name,
        msaa ? '4' : '0',
        share,
        ms.plain,
        ms.full,
        ms.still,
        world === SMALL_CUBE ? atLeast(ratio, 5) : `${ratio.toFixed(2)}×`,
        `${off}`,
      );
    });
  }
}

export async function streaks(): Promise<void> {
  const row = table('Stars at 1080p', [
    'Points ',
    'Travel',
    'Streaks ms',
    'dB'.padEnd(14),
    'Plain draws',
    'Plain ms',
    'Plain ÷ streaks',
    'Draws for 35 dB',
  ]);
  await withContext(1080, false, async (gl) => {
    const [plain, makeJudge] = [plainLoop(gl, gl.RGBA16F, true), judgeMaker(gl, true)];
    for (const [count, travel] of [
      [100_000, 0.5],
      [100_000, 2],
      [100_000, 6],
      [1000, 2],
    ]) {
      const field = new StarField(gl, count);
      const pass = new PointStreaks(gl, SAME_EXPOSURE);
      pass.setPoints(field.points);
      const draw: DrawAt = (time) => field.drawSharp(travel * time);
      const streaked = (): void => {
        field.clear();
        pass.render({ time: 0, delta: travel }, field.viewProjectionAt);
      };
      const judge = makeJudge(draw);
      const psnr = judge.psnr(pictureOf(gl, streaked));
      const psnrWith = (subframes: number): number => judge.psnr(pictureOf(gl, () => plain(draw, subframes)));
      const draws = countToReach(psnr, psnrWith);
      const ms = await timeEach(gl, { streaked, plain: () => plain(draw, draws) }, 60);
      row(
        `${count}`,
        `${travel}%`,
        ms.streaked,
        atLeast(psnr, 35, ''),
        `${draws}`,
        ms.plain,
        atLeast(ms.plain / ms.streaked, 10),
        `${countToReach(35, psnrWith)}`,
      );
    }
  });
}
