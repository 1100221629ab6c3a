const BATCHES = 5;

const pixel = new Uint8Array(4);

/** Lets the browser deliver queries, fences and log lines. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

/** Milliseconds a frame over `frames` frames. Reading a pixel waits for the GPU, which `finish()` does not. */
export function timeBatch(gl: WebGL2RenderingContext, frame: () => void, frames: number): number {
  const start = performance.now();
  for (let index = 0; index < frames; index++) frame();
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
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
  const medians = runs.map(({ name, times }) => [name, times.sort((a, b) => a - b)[BATCHES >> 1]]);
  return Object.fromEntries(medians) as Record<Name, number>;
}
