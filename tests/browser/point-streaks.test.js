import { expect, test } from 'vitest';
import { useKit } from '../support/browser.js';
import { decode, encode, movingPsnr, range, worstDifference } from '../support/reference.js';

const inPage = useKit();

/** Points in pixel coordinates on a canvas of 96×32, over a grey. Returns the red channel of each frame. */
function streaksOf(points, options, frames, { grey = 0, ...attributes } = {}) {
  return inPage(
    (points, options, frames, grey, attributes) => {
      const { gl, clear, read } = kit.board(96, 32, attributes);
      const streaks = new zanzo.PointStreaks(gl, { shutter: 1, ...options });
      streaks.setPoints({
        time: 0,
        ...Object.fromEntries(Object.entries(points).map(([name, list]) => [name, new Float32Array(list)])),
      });
      return frames.map((frame) => {
        clear([grey, grey, grey, 1]);
        streaks.render(frame, (out) => kit.mat4.ortho(out, 0, 96, 0, 32, -1, 1));
        return read().filter((_, at) => at % 4 === 0);
      });
    },
    points,
    options,
    frames,
    grey,
    attributes,
  );
}

const glow = (dx, dy, size) => 2 ** ((-4 * (dx * dx + dy * dy)) / size ** 2);
const totalLight = (reds) => reds.reduce((sum, red) => sum + decode(red / 255), 0);

test.each([0, 3, 20, 70])('a point that travels %i px keeps its light', async (speed) => {
  const points = { positions: [10, 12, 0], velocities: [speed, speed / 10, 0] };
  const [reds] = await streaksOf(points, { size: 4 }, [{ time: 1, delta: 1 }]);
  expect(totalLight(reds) / ((Math.PI * 16) / (4 * Math.LN2))).toBeCloseTo(1, 1.4);
});

test.each([{}, { antialias: true }, { hide: ['EXT_color_buffer_float', 'EXT_color_buffer_half_float'] }])(
  'crossing streaks over grey match the mean of 256 instants on %j',
  async (attributes) => {
    const points = {
      positions: [10, 6, 0, 80, 8, 0],
      velocities: [60, 20, 0, -50, 15, 0],
      sizes: [3, 2],
      colors: [1, 1, 1, 1, 0.8, 0, 0, 1],
    };
    const [reds] = await streaksOf(points, {}, [{ time: 1, delta: 1 }], { grey: 0.2, ...attributes });
    const expected = range(96 * 32, (at) => {
      const [x, y] = [(at % 96) + 0.5, Math.floor(at / 96) + 0.5];
      const lights = range(256, (step) => (step + 0.5) / 256).map(
        (t) => glow(x - 10 - 60 * t, y - 6 - 20 * t, 6) + decode(0.8) * glow(x - 80 + 50 * t, y - 8 - 15 * t, 4),
      );
      return 255 * encode(decode(0.2) + lights.reduce((sum, light) => sum + light) / 256);
    });
    expect(worstDifference(reds, expected)).toBeLessThan(3);
  },
);

test('with the shutter fully open, the streaks of consecutive frames join evenly', async () => {
  const frames = await streaksOf(
    { positions: [10, 16.5, 0], velocities: [20, 0, 0] },
    { size: 4 },
    range(3, (index) => ({ time: index + 1, delta: 1 })),
  );
  const lights = range(48, (x) => frames.reduce((sum, reds) => sum + decode(reds[16 * 96 + 16 + x] / 255), 0));
  expect(Math.min(...lights) / Math.max(...lights)).toBeGreaterThan(0.96);
});

test('a star field that flies past the camera reaches 35 dB', async () => {
  const [streaked, reference, sharp] = await inPage(() => {
    const { gl, picture } = kit.board(160, 90);
    const field = new kit.StarField(gl, 600);
    const streaks = new zanzo.PointStreaks(gl, { shutter: 1, phase: 'center' });
    streaks.setPoints(field.points);
    const loop = kit.plainLoop(gl, gl.RGBA32F, true);
    const plain = (count) => picture(() => loop((time) => field.drawSharp(3 * time), count));
    return [
      picture(() => streaks.render({ time: 0, delta: 3 }, field.viewProjectionAt, () => field.clear())),
      plain(256),
      plain(1),
    ];
  });
  expect(movingPsnr(streaked, reference, sharp)).toBeGreaterThan(35);
  expect(movingPsnr(sharp, reference, sharp)).toBeLessThan(25);
});

test.each(['standard', 'clip-control', 'frag-depth'])(
  'the scene hides what is behind it, as a function or a depth texture (%s)',
  async (mode) => {
    const lit = await inPage((mode) => {
      const { gl, depth, projection, quad, clear, pixel } = kit.space(mode);
      const streaks = new zanzo.PointStreaks(gl, { reversedZ: depth, shutter: 1, size: 4 });
      streaks.setPoints({
        positions: new Float32Array([2, 1, -6, 1, -1, -4]),
        velocities: new Float32Array([4, 0, 0]),
      });
      const drawScene = () => quad([-2, 0, -5], 2, kit.BLUE, clear());
      const camera = (out) => kit.mat4.copy(out, projection);
      const probes = () =>
        [
          [11, 20],
          [21, 20],
          [11, 8],
        ].map(([x, y]) => pixel(x, y)[0] > 50);
      streaks.render({ time: 0, delta: 1 }, camera, drawScene);
      const byFunction = probes();
      depth.keepDepth = true;
      depth.render(drawScene);
      streaks.render({ time: 0, delta: 1 }, camera, depth.depthTexture);
      return [byFunction, probes()];
    }, mode);
    expect(lit).toEqual([
      [false, true, true],
      [false, true, true],
    ]);
  },
);

test('a dark flake hides the sky for the time that it covers it', async () => {
  const [reds] = await streaksOf(
    { positions: [10, 16.5, 0], velocities: [40, 0, 0] },
    { size: 8, color: [0, 0, 0, 1] },
    [{ time: 1, delta: 1 }],
    { grey: 1 },
  );
  expect(Math.abs(reds[16 * 96 + 30] - 255 * encode(1 - (8 * 1.0645) / 40))).toBeLessThan(1);
});

test('arrays that do not fit are refused, and the points come back after a lost context', async () => {
  const { messages, worst } = await inPage(async () => {
    const { gl, picture } = kit.board(8, 8);
    const streaks = new zanzo.PointStreaks(gl);
    streaks.setPoints({ positions: new Float32Array([0, 0, 0, 0.5, 0.5, 0]) });
    const bad = [
      {},
      { positions: [0, 0, 0] },
      { positions: new Float32Array(4) },
      { positions: new Float32Array(9), sizes: new Float32Array(2) },
    ];
    const messages = bad.map((points) => kit.thrown(() => streaks.setPoints(points)).message);
    const draw = () => streaks.render({ time: 0 }, kit.mat4.identity);
    const before = picture(draw);
    await kit.loseAndRestore(gl);
    return { messages, worst: [kit.worstDifference(picture(draw), before), Math.max(...before) > 100] };
  });
  expect(messages).toEqual(
    [
      /positions is undefined/,
      /positions is \[0, 0, 0\].*Float32Array/,
      /positions.*3 for each/,
      /sizes.*1 for each/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(worst).toEqual([0, true]);
});

test('under a scissor, the picture behind the streaks stays', async () => {
  const [worst, lit] = await inPage(() => {
    const { gl, clear, read } = kit.board(16, 8);
    const streaks = new zanzo.PointStreaks(gl);
    streaks.setPoints({ positions: new Float32Array([-0.5, 0, 0]) });
    const [whole, scissored] = [false, true].map((scissor) => {
      clear([0.2, 0.4, 0.6, 1]);
      if (scissor) gl.enable(gl.SCISSOR_TEST);
      gl.scissor(0, 0, 9, 8);
      return read(streaks.render({ time: 0, delta: 1 }, (out) => kit.mat4.identity(out)));
    });
    return [kit.worstDifference(scissored, whole), whole[4 * (4 * 16 + 4)]];
  });
  expect(worst).toBe(0);
  expect(lit).toBeGreaterThan(150);
});
