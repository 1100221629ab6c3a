import { QUERY } from './query.js';

const BATCHES = 5;
/** `?rounds=21` lowers the noise of added times. */
const ROUNDS = Number(QUERY.get('rounds') ?? 7);
const FRAMES_A_ROUND = 8;

const pixel = new Uint8Array(4);

/** Lets the browser deliver queries, fences and log lines. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

export function nextAnimationFrame(): Promise<number> {
  return new Promise(requestAnimationFrame);
}

export function median(values: readonly number[]): number {
  return [...values].sort((a, b) => a - b)[values.length >> 1];
}

/** Reading a pixel waits for the GPU, which `finish()` does not. */
export function waitForGpu(gl: WebGL2RenderingContext): void {
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
}

/** Milliseconds a frame over `frames` frames. */
export function timeBatch(gl: WebGL2RenderingContext, frame: () => void, frames: number): number {
  const start = performance.now();
  for (let index = 0; index < frames; index++) {
    frame();
    // As a browser does after each frame. Otherwise the GPU starts early only for a method that happens to flush.
    gl.flush();
  }
  waitForGpu(gl);
  return (performance.now() - start) / frames;
}

/** The median time of each method. They take turns, so that a drifting clock speed favours none. */
export async function timeEach<Name extends string>(
  gl: WebGL2RenderingContext,
  methods: Record<Name, () => void>,
  batchMilliseconds = 200,
): Promise<Record<Name, number>> {
  const runs = Object.entries<() => void>(methods).map(([name, frame]) => {
    timeBatch(gl, frame, 1);
    return {
      name,
      frame,
      frames: Math.ceil(batchMilliseconds / Math.max(timeBatch(gl, frame, 1), 0.2)),
      times: [] as number[],
    };
  });
  for (let batch = 0; batch < BATCHES; batch++) {
    await nextTask();
    for (const { frame, frames, times } of runs) times.push(timeBatch(gl, frame, frames));
  }
  const medians = runs.map(({ name, times }) => [name, median(times)]);
  return Object.fromEntries(medians) as Record<Name, number>;
}

export interface AddedTime {
  ms: number;
  /** Its standard error. */
  noise: number;
}

/**
 * What each effect adds to the baseline's frame. All play the same frames, from 1 to `frames`, in batches that take
 * turns, and each batch is compared with the baseline's batch of the same frames.
 */
export async function timeAdded(
  gl: WebGL2RenderingContext,
  baseline: (frame: number) => void,
  effects: readonly ((frame: number) => void)[],
): Promise<{ baseline: number; added: AddedTime[]; frames: number }> {
  const runs = [baseline, ...effects].map((draw) => ({ draw, frames: 0, times: [] as number[] }));
  for (let round = 0; round < ROUNDS; round++) {
    for (let turn = 0; turn < runs.length; turn++) {
      const run = runs[(round + turn) % runs.length];
      const next = (): void => run.draw(++run.frames);
      await nextTask();
      // An untimed frame pays for the change of method, and for waking the GPU.
      timeBatch(gl, next, 1);
      run.times.push(timeBatch(gl, next, FRAMES_A_ROUND));
    }
  }
  const [base, ...others] = runs;
  const added = others.map(({ times }) => {
    const differences = times.map((time, round) => time - base.times[round]);
    const ms = median(differences);
    // For normal noise, a median's standard error is 1.86 median deviations over the root of the count.
    return { ms, noise: (1.86 * median(differences.map((each) => Math.abs(each - ms)))) / Math.sqrt(ROUNDS) };
  });
  return { baseline: median(base.times), added, frames: base.frames };
}
