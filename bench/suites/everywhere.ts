import * as zanzo from 'zanzo';
import { AfterimagePass, GhostPass, MotionBlurPass } from 'zanzo/three';
import { Renderer } from '../../demo/world/renderer.js';
import { StarField } from '../../demo/world/star-field.js';
import { Town } from '../../demo/world/town.js';
import { TRIALS } from '../../demo/world/trials.js';
import { FRAME, plainLoop, SAME_EXPOSURE } from '../baselines.js';
import { withContext } from '../context.js';
import { atMost, table } from '../report.js';
import { hostsFor, playing, threeRenderer } from '../three-frames.js';
import { median, timeBatch, timeEach } from '../timing.js';

const { movers } = TRIALS.fence;
const TICK = { time: 0, delta: 1 / 60 };

type Input = 'display' | 'hdr';
type Game = Pick<Renderer, 'draw' | 'drawActors' | 'drawScenery' | 'drawWithMotion' | 'depth'>;
type Feature = (
  gl: WebGL2RenderingContext,
  game: Game,
  input: Input,
) => [pass: { dispose(): void; stats: { bytes: number } } | null, frame: () => void];

function moversBounds({ width, height }: { width: number; height: number }): zanzo.Bounds {
  return [0.3 * width, 0.15 * height, 0.4 * width, 0.7 * height];
}

const FEATURES: Record<string, Feature> = {
  'No effect': (_, game) => [null, () => game.draw(0)],
  'Plain loop, 8'(gl, game) {
    const loop = plainLoop(gl);
    return [null, () => loop((time) => game.draw(time), 8)];
  },
  'MotionBlur, 8'(gl, game, input) {
    const pass = new zanzo.MotionBlur(gl, { ...SAME_EXPOSURE, input, subframes: 8 });
    return [pass, () => pass.render(FRAME, (sub) => game.draw(sub.time))];
  },
  'Still layer, 8'(gl, game, input) {
    const pass = new zanzo.MotionBlur(gl, { ...SAME_EXPOSURE, input, subframes: 8 });
    const frame = { ...FRAME, bounds: moversBounds(gl.canvas) };
    return [pass, () => pass.render(frame, (sub) => game.drawActors(movers, sub.time), game.drawScenery)];
  },
  'In-betweens, 3'(gl, game, input) {
    const pass = new zanzo.MotionBlur(gl, {
      ...SAME_EXPOSURE,
      input,
      subframes: 3,
      inBetweens: new zanzo.InBetweens(),
    });
    return [pass, () => pass.render(FRAME, (sub) => game.drawWithMotion(sub))];
  },
  'Translucent clear'(gl, game, input) {
    const pass = new zanzo.Afterimage(gl, { input });
    return [pass, () => pass.render(TICK, () => game.drawActors(movers, 0))];
  },
  Feedback(gl, game, input) {
    const pass = new zanzo.Afterimage(gl, { input, mode: 'feedback' });
    return [pass, () => pass.render(TICK, () => game.draw(0))];
  },
  'Ghosts, 4'(gl, game) {
    const pass = new zanzo.Ghosts(gl, { spacing: 0.125 });
    const frame = { ...TICK, time: 0.25 };
    return [pass, () => [game.draw(0), pass.render(frame, (ghost) => game.drawActors(movers, ghost.time))]];
  },
  'Ghosts, 4, in bounds'(gl, game) {
    const pass = new zanzo.Ghosts(gl, { spacing: 0.125 });
    const frame = { ...TICK, time: 0.25, bounds: moversBounds(gl.canvas) };
    return [pass, () => [game.draw(0), pass.render(frame, (ghost) => game.drawActors(movers, ghost.time))]];
  },
  ReversedZ(gl, game, input) {
    const pass = (game.depth = new zanzo.ReversedZ(gl, { input }));
    return [pass, () => pass.render(() => game.draw(0))];
  },
  WeightedTransparency(gl, game, input) {
    const pass = new zanzo.WeightedTransparency(gl, { input });
    return [
      pass,
      () =>
        pass.render(
          () => game.draw(0),
          () => {},
        ),
    ];
  },
  'PointStreaks, 10,000'(gl, game, input) {
    const [pass, field] = [new zanzo.PointStreaks(gl, { input }), new StarField(gl, 10_000)];
    pass.setPoints(field.points);
    return [pass, () => pass.render({ time: 0, delta: 2 }, field.viewProjectionAt, () => game.draw(0))];
  },
};

const SETUPS = [
  { title: '360p', height: 360 },
  { title: '1080p', height: 1080 },
  { title: '4K', height: 2160 },
  { title: '1080p MSAA', height: 1080, msaa: true },
  { title: '1080p HDR', height: 1080, hdr: true },
  { title: '4K MSAA HDR', height: 2160, msaa: true, hdr: true },
];

const NOTHING: Game = { draw() {}, drawActors() {}, drawScenery() {}, drawWithMotion() {}, depth: null };

/** Milliseconds on the main thread for a frame whose draw functions do nothing. */
function cpuTime(gl: WebGL2RenderingContext, frame: () => void): number {
  const times = Array.from({ length: 12 }, () => {
    timeBatch(gl, frame, 1);
    const start = performance.now();
    for (let index = 0; index < 20; index++) frame();
    return (performance.now() - start) / 20;
  });
  return median(times);
}

export async function everywhere(): Promise<void> {
  const rows = Object.entries(FEATURES).map(([name, feature]) => ({
    name,
    feature,
    cells: [] as string[],
    costs: [] as number[],
  }));
  for (const { height, msaa = false, hdr } of SETUPS) {
    await withContext(height, msaa, async (gl) => {
      const game = new Renderer(gl, TRIALS.fence);
      timeBatch(gl, () => game.draw(0), 1);
      for (const { feature, cells, costs } of rows) {
        game.depth = null;
        const [pass, frame] = feature(gl, game, hdr ? 'hdr' : 'display');
        // The first context is also the first to compile each shader.
        if (height === 360) costs.push(timeBatch(gl, frame, 1));
        const ms = (await timeEach(gl, { frame }, 30)).frame;
        cells.push(pass ? `${ms.toFixed(2)} (${(pass.stats.bytes / 1e6).toFixed(0)})` : ms.toFixed(2));
        pass?.dispose();
        if (height === 360) costs.push(cpuTime(gl, feature(gl, NOTHING, 'display')[1]));
      }
    });
  }
  const row = table('Every feature on the fence scene: ms (MB)', [
    'Feature'.padEnd(20),
    ...SETUPS.map(({ title }) => title),
    'First frame',
    'CPU',
  ]);
  for (const { name, cells, costs } of rows) row(name, ...cells, costs[0].toFixed(0), costs[1]);
}

export async function threeEverywhere(): Promise<void> {
  const setups = SETUPS.filter(({ hdr }) => !hdr);
  const rows = new Map<string, (string | number)[]>();
  for (const { height, msaa = false } of setups) {
    for (const hostIndex of [0, 1, 2, 3]) {
      // A context for each, which frees the composers' buffers.
      await withContext(height, msaa, async (gl) => {
        const [town, renderer] = [new Town(), threeRenderer(gl)];
        const { scene, camera, runner } = town;
        const [host, frameOf] = Object.entries(hostsFor(renderer, town, msaa ? 4 : 0))[hostIndex];
        const methods = {
          none: playing(town, frameOf(null)),
          MotionBlurPass: playing(town, frameOf(new MotionBlurPass(scene, camera))),
          AfterimagePass: playing(town, frameOf(null, new AfterimagePass())),
          GhostPass: playing(town, frameOf(null, new GhostPass(scene, camera, runner))),
        };
        // Until all four ghosts show.
        for (const frame of Object.values(methods)) timeBatch(gl, frame, 14);
        for (const [pass, ms] of Object.entries(await timeEach(gl, methods, 60))) {
          rows.set(host + pass, [...(rows.get(host + pass) ?? [host, pass]), ms]);
        }
      });
    }
  }
  const row = table('The town in ms', ['Host'.padEnd(18), 'Pass'.padEnd(14), ...setups.map(({ title }) => title)]);
  for (const cells of rows.values()) row(...cells);
}

export async function threeAtRest(): Promise<void> {
  const row = table('The town at rest at 1080p, in ms', ['Host'.padEnd(18), 'Its own', 'MotionBlurPass', 'Ratio']);
  await withContext(1080, false, async (gl) => {
    const town = new Town();
    town.pose(1);
    for (const [host, frameOf] of Object.entries(hostsFor(threeRenderer(gl), town))) {
      const methods = { sharp: frameOf(null), still: frameOf(new MotionBlurPass(town.scene, town.camera)) };
      const ms = await timeEach(gl, methods, 100);
      row(host, ms.sharp, ms.still, atMost(ms.still / ms.sharp, 1.1));
    }
  });
}
