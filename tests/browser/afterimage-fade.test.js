import { describe, expect, test } from 'vitest';
import { useKit } from '../support/browser.js';
import { encode, worstDifference } from '../support/reference.js';

const inPage = useKit();

const NO_FLOAT = ['EXT_color_buffer_float', 'EXT_color_buffer_half_float'];
const [BLACK, WHITE, ORANGE, BLUE] = [
  [0, 0, 0, 1],
  [1, 1, 1, 1],
  [1, 0.6, 0.2, 1],
  [0.2, 0.4, 1],
];
const levels = (color) => color.map((value) => 255 * value);
const between = (background, object, share) =>
  background.map((value, at) => 255 * (value + share * (object[at] - value)));

/** Shows `object` for one frame, and returns the pixel at each of `seconds` later. */
function trailOf({ object = WHITE, background = BLACK, hertz = 60, seconds, attributes = {}, ...options }) {
  return inPage(
    (object, background, hertz, seconds, attributes, options) => {
      const { gl, clear, fill, pixel } = kit.board(1, 1, attributes);
      const trails = new zanzo.Afterimage(gl, { background, ...options });
      const frame = { time: 0, delta: 1 / hertz };
      const empty = () => options.mode === 'feedback' && clear(background);
      trails.render(frame, () => fill(object));
      let frames = 0;
      return seconds.map((until) => {
        for (; frames < Math.round(until * hertz); frames++) trails.render(frame, empty);
        return pixel(0, 0);
      });
    },
    object,
    background,
    hertz,
    seconds,
    attributes,
    options,
  );
}

const SETUPS = [
  { mode: 'translucent-clear' },
  { mode: 'translucent-clear', attributes: { antialias: true } },
  ...['blend', 'lighten', 'behind', 'add'].map((mix) => ({ mode: 'feedback', mix })),
];

describe.each(SETUPS)('%j', (setup) => {
  const kept = 2 ** (-0.5 / 0.4);
  const bleached = ORANGE.map((value) => 1 + (value - 1) * kept ** 3);
  test.each([
    [{ fade: 'exponential' }, between(BLACK, ORANGE, kept)],
    [{ fade: 'subtractive' }, between(BLACK, ORANGE, 1 - 0.5 / 0.8)],
    [{ tint: BLUE }, between(BLACK, [...BLUE, 1], kept)],
    [{ tint: BLUE, fade: 'subtractive' }, between(BLACK, [...BLUE, 1], 1 - 0.5 / 0.8)],
    [{ fade: 'brightening' }, between(BLACK, bleached, kept)],
  ])('%j follows its formula for half a second at 30, 60 and 144 Hz', async (kind, expected) => {
    for (const hertz of [30, 60, 144]) {
      const [pixel] = await trailOf({ ...setup, ...kind, object: ORANGE, halfLife: 0.4, hertz, seconds: [0.5] });
      expect(worstDifference(pixel, expected), `${hertz} Hz`).toBeLessThanOrEqual(1);
    }
  });

  test.each([{}, { fade: 'subtractive' }, { fade: 'brightening' }, { tint: BLUE }])(
    '%j ends at exactly the background',
    async (kind) => {
      const background = [0.2, 0.4, 0.6, 1];
      const [pixel] = await trailOf({ ...setup, ...kind, background, halfLife: 0.05, seconds: [0.6] });
      expect(pixel).toEqual(levels(background));
    },
  );

  test.each([2, 1000])('a lamp of %i times white fades from white', async (lamp) => {
    const [object, background] = [
      [lamp, lamp, lamp, 1],
      [0.2, 0.2, 0.2, 1],
    ];
    const pixels = await trailOf({ ...setup, object, background, input: 'hdr', seconds: [0.1, 0.3, 1.3] });
    const expected = [1 / 2, 1 / 8, 0].flatMap((share) => between(background, WHITE, share));
    expect(worstDifference(pixels.flat(), expected)).toBeLessThanOrEqual(1);
  });

  test('delta 0 holds the picture, glass and additive light included', async () => {
    const [before, during, after] = await inPage(({ attributes, ...options }) => {
      const { gl, clear, rect, row } = kit.board(8, 1, attributes);
      const trails = new zanzo.Afterimage(gl, { background: kit.BLACK, ...options });
      gl.enable(gl.BLEND);
      gl.blendFunc(gl.ONE, gl.ONE);
      const frame = (x, delta) => {
        trails.render({ time: 0, delta }, () => {
          if (options.mode === 'feedback') clear();
          rect([x, 0, 2, 1], [0.4, 0, 0, 1]);
        });
        return row();
      };
      const before = [0, 1, 2].map((x) => frame(x, 0.05)).at(-1);
      return [before, kit.range(20, () => frame(2, 0)).at(-1), frame(3, 0.05)];
    }, setup);
    expect(during).toEqual(before);
    expect(after[0]).toBeGreaterThan(0);
    expect(after[0]).toBeLessThan(before[0]);
  });
});

describe.each([
  ['half floats', {}],
  ['half floats with MSAA', { attributes: { antialias: true } }],
  ['feedback', { mode: 'feedback', mix: 'blend' }],
  ['8 bits', { attributes: { hide: NO_FLOAT } }],
])('slow fades at 240 Hz in %s', (format, setup) => {
  const tolerance = format === '8 bits' ? 3 : 1;
  describe.each([
    ['white on black', WHITE, BLACK],
    ['black on white', BLACK, WHITE],
  ])('%s', (_, object, background) => {
    test('reach the exact background', async () => {
      const pixels = await trailOf({ ...setup, object, background, hertz: 240, halfLife: 1, seconds: [1, 4, 12] });
      expect(worstDifference(pixels[0], between(background, object, 1 / 2))).toBeLessThanOrEqual(tolerance);
      expect(worstDifference(pixels[1], between(background, object, 1 / 16))).toBeLessThanOrEqual(tolerance);
      expect(pixels[2]).toEqual(levels(background));
    });

    test('keep their pace with a half-life of 60 s', async () => {
      const [pixel] = await trailOf({ ...setup, object, background, hertz: 240, halfLife: 60, seconds: [5] });
      expect(worstDifference(pixel, between(background, object, 2 ** (-5 / 60)))).toBeLessThanOrEqual(tolerance);
    });
  });
});

test('the last level of a 60 s fade, whose steps are 1/5000 of what a half float can store, still goes', async () => {
  const object = [254.3 / 255, 1, 1, 1];
  const pixels = await trailOf({ object, background: WHITE, hertz: 240, halfLife: 60, seconds: [1, 60] });
  expect(pixels.map(([red]) => red)).toEqual([254, 255]);
});

test('half-life 0 leaves no trail', async () => {
  expect(await trailOf({ halfLife: 0, seconds: [1 / 60] })).toEqual([[0, 0, 0, 255]]);
});

test.each(['exponential', 'subtractive'])('an orange trail stays orange to the end of an %s fade', async (fade) => {
  const pixels = await trailOf({ fade, object: ORANGE, halfLife: 0.5, seconds: [0.3, 0.6, 0.9, 0.95, 2, 3] });
  for (const pixel of pixels)
    expect(worstDifference(pixel, between(BLACK, ORANGE, pixel[0] / 255))).toBeLessThanOrEqual(1);
});

test('a black object on white leaves a dark trail, and a blue one when tinted', async () => {
  const setup = { object: BLACK, background: WHITE, halfLife: 0.5, seconds: [0.5] };
  for (const options of [{}, { mode: 'feedback', mix: 'blend' }, { mode: 'feedback', mix: 'darken' }]) {
    expect(worstDifference((await trailOf({ ...setup, ...options }))[0], between(WHITE, BLACK, 0.5))).toBeLessThan(1);
  }
  const [tinted] = await trailOf({ ...setup, tint: BLUE });
  expect(worstDifference(tinted, between(WHITE, [...BLUE, 1], 0.5))).toBeLessThan(1);
});

describe.each(SETUPS.slice(0, -1))('on a transparent canvas, %j', (setup) => {
  test.each([
    [true, [127.5, 0, 0, 127.5]],
    [false, [255, 0, 0, 127.5]],
  ])('the trail thins and does not darken (premultipliedAlpha %s)', async (premultipliedAlpha, halfway) => {
    const attributes = { ...setup.attributes, premultipliedAlpha };
    const colors = { object: [1, 0, 0, 1], background: [0, 0, 0, 0] };
    const pixels = await trailOf({ ...setup, ...colors, attributes, halfLife: 0.1, seconds: [0.1, 1.1] });
    expect(worstDifference(pixels[0], halfway)).toBeLessThanOrEqual(1);
    expect(pixels[1]).toEqual([0, 0, 0, 0]);
  });
});

test('linear input halves as light, and can be shown as display values', async () => {
  const pixels = await trailOf({ input: 'linear', output: 'display', halfLife: 0.1, seconds: [0.1, 0.9, 1.4] });
  expect(
    worstDifference(
      pixels.map(([red]) => red),
      [187.5, 6.4, 0],
    ),
  ).toBeLessThan(1);
});

test.each([
  ['blend', 0.6],
  ['lighten', 0.6],
  ['darken', 0.4],
  ['add', 0.6],
])('mix %s: a bright pixel turns dim, and then bright again', async (mix, dimmed) => {
  const reds = await inPage((mix) => {
    const { gl, clear, pixel } = kit.board(1, 1);
    const trails = new zanzo.Afterimage(gl, { mode: 'feedback', mix, halfLife: 1 });
    return [0.8, 0.4, 0.8].map((red) => {
      trails.render({ time: 0, delta: 1 }, () => clear([red, 0, 0, 1]));
      return pixel(0, 0)[0];
    });
  }, mix);
  const again = { blend: 0.7, lighten: 0.8, darken: 0.6, add: 0.9 }[mix];
  expect(worstDifference(reds, levels([0.8, dimmed, again]))).toBeLessThan(1);
});

test.each(['translucent-clear', 'feedback'])(
  '%s: linear light without float targets keeps its dark tones',
  async (mode) => {
    const background = [0.001, 0.005, 0.9, 1];
    const options = { mode, background, input: 'linear', output: 'display', attributes: { hide: NO_FLOAT } };
    const [halved, ended] = await trailOf({ ...options, halfLife: 1, hertz: 144, seconds: [1, 14] });
    const shown = (share) => between(background, WHITE, share).map((level) => 255 * encode(level / 255));
    expect(worstDifference(halved, shown(0.5))).toBeLessThanOrEqual(3);
    expect(worstDifference(ended, shown(0))).toBeLessThanOrEqual(1);
  },
);
