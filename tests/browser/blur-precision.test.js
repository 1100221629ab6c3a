import { describe, expect, test } from 'vitest';
import { useKit } from '../support/browser.js';

const inPage = useKit();

/**
 * The worst errors, in levels, of a grey ramp that stands still, and of one that is replaced by a constant for the
 * last part of the exposure (a longer part on each row). `tint` is the widest gap between green and red.
 */
function measure(options, hide = []) {
  return inPage(
    (options, hide) => {
      const { gl, fill, rect, read } = kit.board(256, 8, { hide });
      const count = options.subframes;
      const blur = new zanzo.MotionBlur(gl, options);
      const covers = [0, 0, 1, 0.2, 1, 0, 0.02, 1];
      const shares = [0, 0.01, 0.01, 0.25, 0.5, 0.5, 0.75, 0.99].map((share) => Math.ceil(share * count) / count);
      blur.render({ time: 0, delta: 1 }, ({ index }) => {
        fill(kit.RAMP);
        covers.forEach(
          (grey, y) => index >= Math.round(count * (1 - shares[y])) && rect([0, y, 256, 1], [grey, grey, grey, 1]),
        );
      });
      const errors = covers.map((grey, y) => {
        const cover = shares[y] * kit.decode(Math.round(255 * grey) / 255);
        const exact = (x) => 255 * kit.encode(cover + (1 - shares[y]) * kit.decode(x / 255));
        return kit.worstDifference(
          read(0, y, 256, 1),
          kit.range(256, (x) => [exact(x), exact(x), exact(x), 255]).flat(),
        );
      });
      const still = read(0, 0, 256, 1);
      const casts = kit.range(256, (x) => still[4 * x + 1] - still[4 * x]);
      return {
        still: Math.round(errors[0]),
        moving: Math.max(...errors),
        green: Math.max(...casts),
        purple: -Math.min(...casts),
        format: blur.stats.format,
      };
    },
    options,
    hide,
  );
}

test.each([1, 2, 3, 7, 8, 9, 16, 17, 33, 100, 256, 1023, 1024])(
  'by default, %i sub-frames leave a still ramp unchanged and stay within 1 level of the mean',
  async (subframes) => {
    const { still, moving } = await measure({ subframes });
    expect(still).toBe(0);
    expect(moving).toBeLessThan(1);
  },
);

test.each(['average', 'additive'].flatMap((method) => [5, 128, 1024].map((count) => [method, count])))(
  '%s gives the same picture with %i sub-frames',
  async (accumulation, subframes) => {
    const { still, moving } = await measure({ accumulation, subframes });
    expect(still).toBe(0);
    expect(moving).toBeLessThan(1);
  },
);

test.each(['rgba16f', 'rgba32f'].flatMap((format) => [4, 32].map((count) => [format, count])))(
  '%s can be forced, with %i sub-frames',
  async (format, subframes) => {
    const result = await measure({ format, subframes });
    expect(result.format).toBe(format);
    expect(result.moving).toBeLessThan(1);
  },
);

describe('why the 1/n average exists', () => {
  const stillErrors = (options) =>
    Promise.all([4, 32, 256].map(async (subframes) => (await measure({ ...options, subframes })).still));

  test('in 8 bits the additive error grows as N/2, and the average has none', async () => {
    const additive = await stillErrors({ format: 'rgba8', accumulation: 'additive' });
    [2, 16, 128].forEach((expected, index) => expect(Math.abs(additive[index] - expected)).toBeLessThanOrEqual(1));
    expect(await stillErrors({ format: 'rgba8', accumulation: 'average' })).toEqual([0, 0, 0]);
  });

  test('in 565, additive turns grey green or purple, and the average stays within one step', async () => {
    const additive = await measure({ format: 'rgb565', accumulation: 'additive', subframes: 8 });
    expect(additive.green).toBeGreaterThan(24);
    expect(additive.purple).toBeGreaterThan(24);
    expect(Math.max(...(await stillErrors({ format: 'rgb565', accumulation: 'average' })))).toBeLessThanOrEqual(5);
  });

  test('the small formats average display values, so half white is 128', async () => {
    const pixel = await inPage(() => {
      const { gl, clear, pixel } = kit.board(2, 2);
      const blur = new zanzo.MotionBlur(gl, { format: 'rgba8', subframes: 2 });
      blur.render({ time: 0, delta: 1 }, (sub) => clear(sub.index ? kit.WHITE : kit.BLACK));
      return pixel(0, 0);
    });
    expect(Math.abs(pixel[0] - 127.5)).toBe(0.5);
  });
});

const FLOAT_EXTENSIONS = [
  'EXT_color_buffer_float',
  'EXT_color_buffer_half_float',
  'EXT_float_blend',
  'OES_texture_float_linear',
];

describe.each([...FLOAT_EXTENSIONS.map((name) => [[name]]), [FLOAT_EXTENSIONS]])('without %j', (hide) => {
  test.each([{}, { accumulation: 'average' }, { accumulation: 'additive' }])(
    '%j keeps its precision',
    async (options) => {
      expect((await measure({ ...options, subframes: 32 }, hide)).moving).toBeLessThan(1);
    },
  );

  test('a forced rgba16f falls back only if it must, and says so', async () => {
    const supported = await inPage(() => kit.board(1, 1).gl.getSupportedExtensions());
    const renders = FLOAT_EXTENSIONS.slice(0, 2).some((name) => supported.includes(name) && !hide.includes(name));
    const { format, moving } = await measure({ format: 'rgba16f', subframes: 32 }, hide);
    expect(format).toBe(renders ? 'rgba16f' : 'rgba16ui');
    expect(moving).toBeLessThan(1);
  });
});
