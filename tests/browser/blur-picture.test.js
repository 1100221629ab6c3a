import { describe, expect, test } from 'vitest';
import { useKit } from '../support/browser.js';
import { encode, range, worstDifference } from '../support/reference.js';

const inPage = useKit();
const METHODS = ['batched', 'average', 'additive'];

/** A white bar, 16 px wide, whose left edge is at 100 px at time 0 and moves at `speed` px a second. */
function barProfile(options, frames, speed) {
  return inPage(
    (options, frames, speed) => {
      const { gl, clear, rect, row } = kit.board(128, 2);
      const blur = new zanzo.MotionBlur(gl, options.curve === 'ramp' ? { ...options, curve: (at) => at } : options);
      return frames.map((frame) => {
        blur.render(frame, (sub) => {
          clear();
          rect([100 + speed * (sub.time - frame.time), 0, 16, 2], kit.WHITE);
        });
        return row();
      });
    },
    options,
    frames,
    speed,
  );
}

/** The same bar, seen at left edges `first`, `first + 1`, … with these weights. */
function exactProfile(first, weights) {
  const total = weights.reduce((sum, weight) => sum + weight);
  const covering = (x) => weights.filter((_, index) => first + index <= x && x < first + index + 16);
  return range(128, (x) => 255 * encode(covering(x).reduce((sum, weight) => sum + weight, 0) / total));
}

describe('the draw function', () => {
  test.each([
    [{ shutter: 1, subframes: 4 }, [1.25, 1.5, 1.75, 2]],
    [{ shutter: 0.5, subframes: 4 }, [1.625, 1.75, 1.875, 2]],
    [{ shutter: 0, subframes: 4 }, [2]],
    [{ subframes: 1 }, [2]],
    [{ shutter: 1, subframes: 2, phase: 'center' }, [1.75, 2.25]],
  ])('with %j is called at %j', async (options, expected) => {
    const { times, stats } = await inPage((options) => {
      const blur = new zanzo.MotionBlur(kit.board(4, 4).gl, options);
      const times = [];
      blur.render({ time: 2, delta: 1 }, (sub) => times.push(sub.time));
      return { times, stats: blur.stats };
    }, options);
    expect(times).toEqual(expected);
    expect(stats).toMatchObject({ subframes: expected.length, shutter: options.shutter ?? 0.5 });
  });

  test('is called once on a first frame with no delta, and once after a cut', async () => {
    const frames = await inPage(() => {
      const blur = new zanzo.MotionBlur(kit.board(4, 4).gl, { budget: Infinity });
      return [{ time: 1 }, { time: 1.02 }, { time: 1.04, delta: 0.02, cut: true }, { time: 1.06 }].map((frame) => {
        if (frame.cut) blur.reset();
        blur.render(frame, () => {});
        return [blur.stats.subframes, blur.stats.limitedBy];
      });
    });
    expect(frames).toEqual([
      [1, null],
      [8, null],
      [1, 'cut'],
      [8, null],
    ]);
  });
});

describe.each(METHODS)('%s accumulation', (accumulation) => {
  test.each([
    ['box', () => 1],
    ['triangle', (index) => 16 - Math.abs(index - 15.5)],
    ['ramp', (index) => index + 0.5],
  ])('gives a moving bar its exact profile under a %s shutter', async (curve, weight) => {
    const [row] = await barProfile({ accumulation, curve, shutter: 1, subframes: 32 }, [{ time: 0, delta: 1 }], 32);
    expect(worstDifference(row, exactProfile(69, range(32, weight)))).toBeLessThan(0.7);
  });

  test('shows half white and half black as 188', async () => {
    const pixel = await inPage((accumulation) => {
      const { gl, clear, pixel } = kit.board(2, 2);
      const blur = new zanzo.MotionBlur(gl, { accumulation, subframes: 20 });
      blur.render({ time: 0, delta: 1 }, (sub) => clear(sub.index < 10 ? kit.WHITE : kit.BLACK));
      return pixel(0, 0);
    }, accumulation);
    expect(worstDifference(pixel, [188, 188, 188, 255])).toBeLessThanOrEqual(1);
  });

  test('keeps its brightness when it stops after any k of N', async () => {
    const results = await inPage((accumulation) => {
      const { gl, clear, pixel } = kit.board(2, 2);
      const blur = new zanzo.MotionBlur(gl, { accumulation, subframes: 20, curve: 'triangle' });
      return kit.range(19, (last) => {
        blur.render({ time: 0, delta: 1 }, (sub) => {
          clear([0.8, 0.4, 0.2, 1]);
          if (sub.index === last) sub.stop();
        });
        return [blur.stats.subframes, blur.stats.limitedBy, pixel(0, 0)];
      });
    }, accumulation);
    expect(results).toEqual(range(19, (last) => [last + 1, 'stop', [204, 102, 51, 255]]));
  });

  test('matches 256 plain draws of glass, additive sparks and a shadow from its own framebuffer', async () => {
    const { worst, moved } = await inPage((accumulation) => {
      const { gl, clear, rect, fill, picture, target } = kit.board(64, 16, { alpha: false });
      const shadowMap = target(gl.RGBA8);
      const draw = ({ time, framebuffer }) => {
        const x = 40 + 32 * time;
        gl.bindFramebuffer(gl.FRAMEBUFFER, shadowMap.framebuffer);
        gl.disable(gl.BLEND);
        clear(kit.WHITE);
        rect([x - 6, 0, 12, 8], [0.3, 0.3, 0.3, 1]);
        gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
        fill('vec4(vec3(uv, 0.6) * texture(image, uv).r, 1.0)', { image: shadowMap.attachments[0] });
        gl.enable(gl.BLEND);
        gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
        for (const offset of [0, 3, 6]) rect([x + offset, 4, 10, 8], [0.2, 0.9, 1, 0.4]);
        gl.blendFunc(gl.ONE, gl.ONE);
        for (const offset of [0, 2, 4]) rect([60 - x + offset, 10, 6, 6], [0.5, 0.3, 0.1, 1]);
      };
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      const plain = kit.range(256, (index) => picture(() => draw({ time: (index - 255) / 256, framebuffer: null })));
      const blur = new zanzo.MotionBlur(gl, { accumulation, shutter: 1, subframes: 256 });
      const blurred = picture(() => blur.render({ time: 0, delta: 1 }, draw));
      return {
        worst: kit.worstDifference(blurred, kit.meanOfLight(plain)),
        moved: kit.worstDifference(blurred, plain.at(-1)),
      };
    }, accumulation);
    expect(worst).toBeLessThan(1);
    expect(moved).toBeGreaterThan(50);
  });
});

test('a fixed exposure gives the same streak at 30 Hz, at 144 Hz and after a hitch', async () => {
  const frames = [{ time: 1, delta: 1 / 30 }, { time: 2, delta: 1 / 144 }, { time: 2.5, delta: 0.5 }, { time: 3 }];
  const rows = await barProfile({ exposure: 0.01, subframes: 20 }, frames, 2000);
  for (const row of rows) expect(worstDifference(row, exactProfile(81, range(20).fill(1)))).toBeLessThan(0.7);
});

test('a stop waits until the curve has let light in', async () => {
  const result = await inPage(() => {
    const { gl, clear, pixel } = kit.board(2, 2);
    const blur = new zanzo.MotionBlur(gl, { accumulation: 'average', subframes: 8, curve: (at) => Number(at > 0.5) });
    blur.render({ time: 0, delta: 1 }, (sub) => sub.stop(clear(kit.WHITE)));
    return [blur.stats.subframes, pixel(0, 0)];
  });
  expect(result).toEqual([5, [255, 255, 255, 255]]);
});

test('the jitter antialiases an edge without moving it', async () => {
  const rows = await inPage(() => {
    const { gl, clear, rect, row } = kit.board(4, 4);
    const blur = new zanzo.MotionBlur(gl, { subframes: 8 });
    return [0, 1].map((amount) => {
      blur.render({ time: 0, delta: 1 }, ({ jitter }) => {
        clear();
        rect([-1 + amount * jitter[0], -1 + amount * jitter[1], 2.25, 6], kit.WHITE);
      });
      return row();
    });
  });
  expect(rows).toEqual([
    [255, 0, 0, 0],
    [255, Math.round(255 * encode(0.25)), 0, 0],
  ]);
});

test.each([false, true])('the cube matches the mean of plain draws, frame after frame (MSAA %s)', async (antialias) => {
  const worst = await inPage((antialias) => {
    const { gl, picture } = kit.board(96, 54, { antialias });
    const renderer = new kit.Renderer(gl, kit.WORLDS.cube);
    const options = { shutter: 1, subframes: 20 };
    const blur = new zanzo.MotionBlur(gl, options);
    return kit.range(3, (time) => {
      const plain = zanzo.subframeTimes({ time, delta: 1, ...options }).map((at) => picture(() => renderer.draw(at)));
      const blurred = picture(() => blur.render({ time, delta: 1 }, (sub) => renderer.draw(sub.time)));
      return kit.worstDifference(blurred, kit.meanOfLight(plain));
    });
  }, antialias);
  expect(Math.max(...worst)).toBeLessThan(1);
});
