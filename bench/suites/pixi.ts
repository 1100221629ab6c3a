import { MotionBlurFilter } from 'pixi-filters/motion-blur';
import { type Container, Ticker, WebGLRenderer } from 'pixi.js';
import { addMotionBlur, type StageBlur, type StageBlurOptions } from 'zanzo/pixi';
import { canvasMean } from '../canvas-mean.js';
import { SCALE } from '../context.js';
import { type LevelOptions, makeLevel } from '../pixi-level.js';
import { Judge, pictureOf } from '../quality.js';
import { chosen, QUERY } from '../query.js';
import { atLeast, atMost, type Row, table } from '../report.js';
import { median, nextAnimationFrame, timeAdded } from '../timing.js';

const SHUTTER = 0.5;
const SCROLL = 20;
/** Those without a target show what a harder order of painting costs. */
const SCENES: Record<string, LevelOptions & { hasTarget?: boolean }> = {
  still: { scroll: 0, moves: false },
  movers: { scroll: 0, moves: true, hasTarget: true },
  scrolling: { scroll: SCROLL, moves: true, hasTarget: true },
  sorted: { scroll: SCROLL, moves: true, sorted: true },
};
const COLUMNS = [
  'Scene'.padEnd(9),
  'Method'.padEnd(24),
  'Added ms'.padEnd(12),
  'CPU ms',
  'dB   ',
  'Time ÷ filter'.padEnd(20),
  'dB over filter'.padEnd(20),
  'Notes',
];

/** A way to draw the frames of its own copy of a level. */
interface Entrant {
  readonly name: string;
  readonly stage: Container;
  readonly draw: (frame: number) => void;
  readonly blur?: StageBlur;
  /** Of each frame since this was last emptied. */
  readonly log: { cpu: number; subframes?: number }[];
}

function enter(renderer: WebGLRenderer, scene: LevelOptions, name: string, options?: StageBlurOptions): Entrant {
  const { stage, pose } = makeLevel(scene);
  const ticker = new Ticker();
  const blur = options && addMotionBlur({ renderer, stage, ticker }, options);
  const log: Entrant['log'] = [];
  let ticks = 0;
  const draw = (frame: number): void => {
    const start = performance.now();
    ticker.update((++ticks * 1000) / 60);
    pose(frame);
    renderer.render(stage);
    log.push({ cpu: performance.now() - start, subframes: blur?.stats.subframes });
  };
  return { name, stage, draw, blur, log };
}

/** It blurs about the time that it is given, so it gets the middle of the exposure, and the camera's true streak. */
function enterFilter(renderer: WebGLRenderer, scene: LevelOptions): Entrant {
  const entrant = enter(renderer, scene, 'MotionBlurFilter, 25');
  // Under a camera at rest, any real velocity would blur the still level. With none at all it takes only one tap.
  const filter = new MotionBlurFilter({ kernelSize: 25, velocity: { x: SHUTTER * scene.scroll || 0.01, y: 0 } });
  filter.resolution = 'inherit';
  entrant.stage.filters = filter;
  // This spares it the bounds of 5,000 sprites.
  entrant.stage.filterArea = renderer.screen;
  return { ...entrant, draw: (frame) => entrant.draw(frame - SHUTTER / 2) };
}

/** Plays up to frame 0 in a live loop, and returns its picture. A planner gets its measurements only between tasks. */
async function arrive(gl: WebGL2RenderingContext, { draw, blur }: Entrant): Promise<Uint8Array> {
  for (let frame = blur && blur.budget !== Infinity ? -45 : -3; frame < 0; frame++) {
    draw(frame);
    gl.flush();
    await nextAnimationFrame();
  }
  return pictureOf(gl, () => draw(0));
}

function drawsOf({ log }: Entrant): string {
  const counts = log.map(({ subframes }) => subframes!);
  return `timed at ${Math.min(...counts)} to ${Math.max(...counts)} sub-frames, mostly ${median(counts)}`;
}

async function measure(row: Row, renderer: WebGLRenderer, name: string, scene: (typeof SCENES)[string]): Promise<void> {
  const { gl } = renderer;
  const others = JSON.parse(
    QUERY.get('options') ?? '[]',
    (_, value: unknown) => value ?? Infinity,
  ) as StageBlurOptions[];
  const plain = enter(renderer, scene, 'no blur');
  const entrants = [enter(renderer, scene, 'defaults', {})];
  if (scene.moves) entrants.unshift(enterFilter(renderer, scene));
  if (scene.moves) entrants.push(...others.map((options) => enter(renderer, scene, JSON.stringify(options), options)));

  const drawAt = (time: number): void => plain.draw(SHUTTER * (time - 0.5));
  const sharp = pictureOf(gl, () => drawAt(0));
  const judge = new Judge(scene.moves ? canvasMean(gl, drawAt, 48) : sharp, sharp);
  const scores = [];
  for (const entrant of entrants) scores.push({ psnr: judge.psnr(await arrive(gl, entrant)), ...entrant.blur?.stats });
  for (const { log } of [plain, ...entrants]) log.length = 0;
  const { baseline, added } = await timeAdded(
    gl,
    plain.draw,
    entrants.map(({ draw }) => draw),
  );

  const cpuOf = ({ log }: Entrant): number => log.reduce((sum, { cpu }) => sum + cpu, 0) / log.length;
  const about = `a frame takes ${baseline.toFixed(2)} ms; ${Math.round(100 * judge.movingShare)}% of pixels move`;
  row(name, plain.name, '', cpuOf(plain), scene.moves ? judge.sharpPsnr : '', '', '', about);
  for (const [index, entrant] of entrants.entries()) {
    const { ms, noise } = added[index];
    const { psnr, subframes, shutter = 0, bytes = 0 } = scores[index];
    const start = [name, entrant.name, `${ms.toFixed(2)} ± ${noise.toFixed(2)}`, cpuOf(entrant)];
    const judged = scene.hasTarget && entrant.name === 'defaults';
    if (!scene.moves) row(...start, '', '', '', `${atMost(1 + ms / baseline, 1.1)} a plain frame`);
    else if (!entrant.blur) row(...start, psnr, '', '', '');
    else {
      const time = atMost(ms / added[0].ms, judged ? 1 : undefined);
      const lead = atLeast(psnr - scores[0].psnr, judged ? 15 : undefined, '');
      const scored = `scored at ${subframes}, shutter ${shutter.toFixed(2)}`;
      row(...start, psnr, time, lead, `${scored}; ${drawsOf(entrant)}; ${(bytes / 1e6).toFixed(0)} MB`);
    }
  }
  for (const { blur, stage } of [plain, ...entrants]) {
    blur?.dispose();
    stage.destroy({ children: true });
  }
}

/**
 * What blur adds to a PixiJS frame, and how near it comes to the exact picture, beside pixi-filters' `MotionBlurFilter`.
 * Takes `scenes=a,b`, and `options=[{"spacing":3}]` for more rows, in which null stands for Infinity.
 */
export async function pixi(): Promise<void> {
  const renderer = new WebGLRenderer();
  await renderer.init({ width: 1920, height: 1080, resolution: SCALE, powerPreference: 'high-performance' });
  const row = table('PixiJS at 1080p: 5,000 sprites, of which 200 move', COLUMNS);
  for (const [name, scene] of chosen('scenes', SCENES)) await measure(row, renderer, name, scene);
  const error = renderer.gl.getError();
  renderer.destroy();
  if (error) throw new Error(`GL error 0x${error.toString(16)}`);
}
