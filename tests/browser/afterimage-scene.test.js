import { describe, expect, test } from 'vitest';
import { useKit } from '../support/browser.js';
import { encode, range, worstDifference } from '../support/reference.js';

const inPage = useKit();
const MODES = ['translucent-clear', 'feedback'];
const near = (actual, expected) => expect(worstDifference(actual, expected), `${actual}`).toBeLessThanOrEqual(1);

describe('backgrounds', () => {
  test("the default is the game's clear colour", async () => {
    const pixel = await inPage(() => {
      const { gl, pixel } = kit.board(1, 1);
      const trails = new zanzo.Afterimage(gl);
      gl.clearColor(0.2, 0.4, 0.6, 1);
      trails.render({ time: 0 }, () => {});
      return pixel(0, 0);
    });
    expect(pixel).toEqual([51, 102, 153, 255]);
  });

  test.each(['texture', 'function'])(
    'a %s is unchanged where nothing crossed, and its overdraw does not thin the trail',
    async (kind) => {
      const { plain, trailed } = await inPage((kind) => {
        const { gl, fill, rect, row, target } = kit.board(16, 1);
        const pattern = () => kit.range(5, () => fill('vec4(floor(gl_FragCoord.x) * 8.0 / 255.0, 0.0, 0.0, 1.0)'));
        const texture = target(gl.RGBA8).attachments[0];
        pattern();
        const plain = row();
        gl.bindFramebuffer(gl.FRAMEBUFFER, null);
        gl.enable(gl.DEPTH_TEST);
        const trails = new zanzo.Afterimage(gl, { halfLife: 1, background: kind === 'texture' ? texture : pattern });
        // Behind the background's own depth, which must have been cleared.
        for (const x of [2, 3, 4])
          trails.render({ time: x, delta: 1 }, () => rect([x, 0, 1, 1], kit.WHITE, { depth: 0.9 }));
        return { plain, trailed: row() };
      }, kind);
      near(trailed.slice(2, 5), [16 + 239 / 4, 24 + 231 / 2, 255]);
      expect(trailed.toSpliced(2, 3)).toEqual(plain.toSpliced(2, 3));
    },
  );

  test('an opaque one keeps canvas alpha at 255 under ordinary blending', async () => {
    const alphas = await inPage(() => {
      const { gl, rect, read } = kit.board(8, 1);
      const trails = new zanzo.Afterimage(gl, { background: kit.BLACK });
      gl.enable(gl.BLEND);
      gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
      kit.range(4, (x) => trails.render({ time: 0, delta: 0.02 }, () => rect([x, 0, 2, 1], [1, 1, 1, 0.5])));
      return read().filter((_, at) => at % 4 === 3);
    });
    expect(new Set(alphas)).toEqual(new Set([255]));
  });
});

test.each([
  [{}, false, [0.25, 0.375, 1, 0.5]],
  [{}, true, [0.25, 0.375, 1, 0.5]],
  [{ input: 'hdr' }, false, [0.25, 0.375, 5.75, 0.5]],
])('additive light builds up, stays bounded and fades (%j, MSAA %s)', async (options, antialias, expected) => {
  const reds = await inPage(
    (options, antialias) => {
      const { gl, fill, floatPixel, pixel, target } = kit.board(1, 1, { antialias });
      if (options.input) target(gl.RGBA32F);
      const trails = new zanzo.Afterimage(gl, { halfLife: 1, background: kit.BLACK, ...options });
      gl.enable(gl.BLEND);
      gl.blendFunc(gl.ONE, gl.ONE);
      const frame = (draws) => {
        trails.render({ time: 0, delta: 1 }, () => kit.range(draws, () => fill([0.25, 0, 0, 1])));
        return options.input ? floatPixel(0, 0)[0] : pixel(0, 0)[0] / 255;
      };
      return [frame(1), frame(1), kit.range(20, () => frame(21)).at(-1), frame(0)];
    },
    options,
    antialias,
  );
  reds.forEach((red, index) => expect(red).toBeCloseTo(expected[index], 1.5));
});

test.each([
  [[0, 0, 0, 1], 'exponential'],
  [[1, 1, 1, 1], 'subtractive'],
  [[0, 0, 0, 0], 'exponential'],
])('a still object keeps its antialiasing over a translucent clear to %j (%s)', async (background, fade) => {
  const worst = await inPage(
    (background, fade) => {
      const { gl, clear, rect, read } = kit.board(24, 24, { antialias: true });
      const draw = () => rect([5, 5, 14, 14], [1, 0.4, 0, 1], { angle: 0.4 });
      const plain = read(draw(clear(background)));
      const trails = new zanzo.Afterimage(gl, { background, fade, halfLife: 0.2 });
      kit.range(60, () => trails.render({ time: 0, delta: 1 / 60 }, draw));
      return kit.worstDifference(read(), plain);
    },
    background,
    fade,
  );
  expect(worst).toBeLessThanOrEqual(1);
});

describe.each(MODES)('%s', (mode) => {
  /** Runs `script(trail)` in the page. A white dot is shown at x = 4 first; `trail.frame` then lets a half-life pass. */
  const withDot = (script, attributes = {}, options = {}) =>
    inPage(
      `(${(mode, attributes, options, script) => {
        const board = kit.board(8, 2, attributes);
        const trails = new zanzo.Afterimage(board.gl, { mode, halfLife: 1, background: kit.BLACK, ...options });
        const frame = (draw = () => {}, more = {}) => {
          trails.render({ time: 0, delta: 1, ...more }, () => draw(mode === 'feedback' && board.clear()));
          return board.canvas.width ? board.row() : null;
        };
        frame(() => board.rect([4, 0, 1, 2], kit.WHITE));
        return script({ ...board, trails, frame });
      }})(...${JSON.stringify([mode, attributes, options])}, ${script})`,
    );

  test('the trail survives a canvas that grows by a pixel, and one of no size', async () => {
    const rows = await withDot(({ gl, resize, frame }) => {
      resize(9, 3);
      const grown = frame();
      resize(0, 0);
      gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
      frame();
      resize(18, 3);
      return [grown, frame()];
    });
    near(rows[0], [0, 0, 0, 0, 128, 128, 0, 0, 0]);
    near(rows[1].slice(7, 13), [0, 64, 64, 64, 64, 0]);
  });

  test('reset() clears it', async () => {
    expect(new Set(await withDot(({ trails, frame }) => frame(trails.reset())))).toEqual(new Set([0]));
  });

  test.each([false, true])(
    'a shift moves it, and fractions add up without blurring it (MSAA %s)',
    async (antialias) => {
      const rows = await withDot(
        ({ frame }) =>
          [
            [-3, 0],
            [0.4, 0],
            [0.4, 0],
            [0, 2],
          ].map((shift) => frame(undefined, { shift })),
        { antialias },
      );
      near(rows[0], [0, 128, 0, 0, 0, 0, 0, 0]);
      near(rows[1], [0, 64, 0, 0, 0, 0, 0, 0]);
      near(rows[2], [0, 0, 32, 0, 0, 0, 0, 0]);
      near(rows[3], [0, 0, 0, 0, 0, 0, 0, 0]);
    },
  );

  test.each([false, true])('a NaN or an infinity does not stay (MSAA %s)', async (antialias) => {
    const row = await withDot(
      ({ rect, frame }) => {
        frame(() => [NaN, Infinity, -Infinity].forEach((bad, x) => rect([x, 0, 1, 2], [bad, bad, bad, bad])));
        return kit.range(32, () => frame()).at(-1);
      },
      { antialias },
      { input: 'hdr' },
    );
    expect(new Set(row)).toEqual(new Set([0]));
  });

  test('real animation frames give the same with preserveDrawingBuffer off and on', async () => {
    for (const preserveDrawingBuffer of [false, true]) {
      const row = await withDot(
        async ({ canvas, frame }) => {
          document.body.append(canvas);
          await kit.nextFrame();
          frame();
          await kit.nextFrame();
          await kit.nextFrame();
          return frame();
        },
        { preserveDrawingBuffer },
      );
      near(row, [0, 0, 0, 0, 64, 0, 0, 0]);
    }
  });

  test.each([false, true])(
    'only chosen objects leave a trail, and the rest hides them (MSAA %s)',
    async (antialias) => {
      const row = await inPage(
        (mode, antialias) => {
          const { gl, clear, rect, row } = kit.board(12, 1, { antialias });
          const trails = new zanzo.Afterimage(gl, {
            mode,
            halfLife: 1,
            ...(mode === 'feedback' && { mix: 'lighten' }),
          });
          gl.enable(gl.DEPTH_TEST);
          for (const x of [0, 1, 2, 3]) {
            const drawSharp = () => {
              clear([0.2, 0, 0, 1]);
              rect([1, 0, 1, 1], [0.4, 0, 0, 1], { depth: 0.1 });
              rect([6 + x, 0, 1, 1], [0.8, 0, 0, 1]);
            };
            trails.render({ time: x, delta: 1 }, () => rect([x, 0, 1, 1], kit.WHITE), drawSharp);
          }
          return row();
        },
        mode,
        antialias,
      );
      near(row, [51 + 204 / 8, 102, 51 + 204 / 2, 255, 51, 51, 51, 51, 51, 204, 51, 51]);
    },
  );

  test.each([false, true])('it wraps a MotionBlur, whose smear leaves a trail (MSAA %s)', async (antialias) => {
    const rows = await inPage(
      (mode, antialias) => {
        const { gl, clear, rect, row } = kit.board(6, 1, { antialias });
        const feedback = mode === 'feedback';
        const trails = new zanzo.Afterimage(gl, {
          mode,
          halfLife: 1,
          background: kit.BLACK,
          ...(feedback && { mix: 'lighten' }),
        });
        const blur = new zanzo.MotionBlur(gl, { shutter: 1, subframes: 2 });
        const frame = (time, delta) => {
          const draw = (sub) => {
            if (feedback) clear();
            rect([2 * sub.time, 0, 1, 1], kit.WHITE);
          };
          trails.render({ time, delta }, () => blur.render({ time, delta }, draw));
          return row();
        };
        const rows = [frame(0.5, 1), frame(1.5, 1)];
        // A slow fade must get through the blur's 8-bit layers.
        trails.halfLife = 5;
        return [...rows, kit.range(300, () => frame(9, 1 / 60)).at(-1)];
      },
      mode,
      antialias,
    );
    const half = 255 * encode(0.5);
    near(rows[0], [half, half, 0, 0, 0, 0]);
    near(rows[1], [half / 2, half / 2, half, half, 0, 0]);
    near(rows[2], [half / 4, half / 4, half / 2, half / 2, 0, 0]);
  });
});

describe("feedback's default mix", () => {
  const WALL = 0.6;
  const kept = (frames, halfLife) => 2 ** (-frames / 60 / halfLife);

  /** An object with a shade in each pixel crosses a wall, `speed` pixels a frame, and then rests. Returns each frame's row. */
  const cross = (setup) =>
    inPage(
      ({ shades, speed, rest = 0, wall, antialias = false, reversed = false, depth = true, halfLife, start = 0 }) => {
        const { gl, clear, fill, rect, row } = kit.board(40, 3, { antialias, depth });
        const trails = new zanzo.Afterimage(gl, { mode: 'feedback', halfLife });
        gl.enable(gl.DEPTH_TEST);
        gl.clearDepth(reversed ? 0 : 1);
        gl.depthFunc(reversed ? gl.GREATER : gl.LESS);
        return kit.range(9 + rest, (frame) => {
          const x = start + speed * Math.min(frame, 8) - shades.length;
          trails.render({ time: 0, delta: 1 / 60 }, () => {
            clear();
            fill([wall, 0, 0, 1], { depth: reversed ? 0.2 : 0.8 });
            shades.forEach((red, at) => rect([x + at, -1, 1, 5], [red, 0, 0, 1]));
          });
          return row(1);
        });
      },
      { wall: WALL, halfLife: 0.1, ...setup },
    );

  describe.each([{}, { antialias: true }, { reversed: true }])('%j', (setup) => {
    test.each([
      [0, 0.05],
      [0, 2],
      [0.5, 0.3],
      [1, 0.05],
    ])('an object of shade %f is whole, and its trail halves in %f s and ends', async (shade, halfLife) => {
      const rest = 600 * halfLife;
      const rows = await cross({ ...setup, shades: Array(6).fill(shade), speed: 4, halfLife, rest });
      for (const waited of [0, rest / 10, rest / 3]) {
        const share = (x) => (x >= 32 ? 0 : x >= 26 ? 1 : kept(waited + Math.ceil((26 - x) / 4), halfLife));
        near(
          rows[8 + waited],
          range(40, (x) => 255 * (WALL + (shade - WALL) * share(x))),
        );
      }
      expect(new Set(rows.at(-1).toSpliced(26, 6))).toEqual(new Set([255 * WALL]));
    });
  });

  test("an object's pattern does not smear over itself", async () => {
    const shades = [0, 1, 0.2, 0.8, 1, 0, 0.4];
    const rows = await cross({ shades, speed: 3 });
    near(
      rows[8].slice(17, 24),
      shades.map((shade) => 255 * shade),
    );
  });

  test.each([0.25, 0.5, 0.75])('an antialiased edge at %f draws no outlines in the trail', async (start) => {
    const rows = await cross({ shades: Array(9).fill(1), speed: 4, antialias: true, start, wall: 0 });
    const trail = rows[8].slice(1, 32);
    expect(trail).toEqual(trail.toSorted((a, b) => a - b));
  });

  test('without depth, a bright object is whole and has a trail', async () => {
    const rows = await cross({ shades: [1, 1], speed: 2, depth: false });
    near(rows[8].slice(13, 17), [255 * (WALL + (1 - WALL) * kept(1, 0.1)), 255, 255, 255 * WALL]);
  });

  test('a scene that keeps changing where a dark object has been does not keep its trail alive', async () => {
    const [behind, lighten] = await inPage(() =>
      ['behind', 'lighten'].map((mix) => {
        const { gl, clear, fill, pixel } = kit.board(1, 1);
        const trails = new zanzo.Afterimage(gl, { mode: 'feedback', mix });
        gl.enable(gl.DEPTH_TEST);
        return kit.range(90, (frame) => {
          trails.render({ time: 0, delta: 1 / 60 }, () => {
            clear();
            fill([frame % 2, 0, 0, 1], { depth: frame === 0 ? 0.1 : 0.8 });
          });
          return pixel(0, 0)[0];
        });
      }),
    );
    expect(behind[1]).toBeLessThan(50);
    near(behind.slice(-10), lighten.slice(-10));
  });
});

test('a background texture stays on the screen while the trail is shifted', async () => {
  const row = await inPage(() => {
    const { gl, fill, rect, row, target } = kit.board(6, 1);
    const background = target(gl.RGBA8).attachments[0];
    fill('vec4(floor(gl_FragCoord.x) * 20.0 / 255.0, 0.0, 0.0, 1.0)');
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    const trails = new zanzo.Afterimage(gl, { background, halfLife: 1 });
    trails.render({ time: 0, delta: 1 }, () => rect([0, 0, 1, 1], [0.4, 0, 0, 1]));
    trails.render({ time: 1, delta: 1, shift: [2, 0] }, () => {});
    return row();
  });
  near(row, [0, 20, 40 + 51, 60, 80, 100]);
});

test('at 1080p without MSAA, no mode or mix takes more than 50 MB', async () => {
  const megabytes = await inPage(() => {
    const { gl } = kit.board(192, 108, { stencil: true });
    const mixes = ['behind', 'blend', 'lighten', 'darken', 'add'].map((mix) => ({ mode: 'feedback', mix }));
    return [{}, { background: () => {} }, ...mixes].map((options) => {
      const trails = new zanzo.Afterimage(gl, options);
      kit.range(3, () => trails.render({ time: 0, delta: 1 }, () => {}));
      return (trails.stats.bytes * 100) / 1e6;
    });
  });
  expect(Math.max(...megabytes)).toBeLessThanOrEqual(50);
});

test('options that would do nothing, or are out of range, are refused', async () => {
  const messages = await inPage(() => {
    const { gl } = kit.board(1, 1);
    const bad = [
      { halfLife: 100 },
      { background: [0, 0, 0] },
      { tint: [0, 0, 255] },
      { mix: 'add' },
      { tint: [0, 0, 1], fade: 'brightening' },
    ];
    const badShift = () => new zanzo.Afterimage(gl).render({ time: 0, shift: [NaN, 0] }, () => {});
    return [...bad.map((options) => () => new zanzo.Afterimage(gl, options)), badShift].map(
      (make) => kit.thrown(make).message,
    );
  });
  const patterns = [
    /halfLife is 100.*0 to 60/,
    /background is \[0, 0, 0\]/,
    /tint is \[0, 0, 255\]/,
    /needs mode 'feedback'/,
    /must be null/,
    /shift is \[NaN, 0\]/,
  ];
  expect(messages).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
});

test('under a scissor, a nested MotionBlur keeps the background and the trail', async () => {
  const [whole, scissored] = await inPage(() =>
    [false, true].map((scissor) => {
      const { gl, rect, row } = kit.board(8, 1);
      const [trails, blur] = [
        new zanzo.Afterimage(gl, { background: [0.2, 0, 0, 1] }),
        new zanzo.MotionBlur(gl, { subframes: 2 }),
      ];
      const frame = { time: 0, delta: 0.1 };
      if (scissor) gl.enable(gl.SCISSOR_TEST);
      gl.scissor(0, 0, 6, 1);
      for (const x of [1, 3]) trails.render(frame, () => blur.render(frame, () => rect([x, 0, 1, 1], kit.WHITE)));
      return row().slice(0, 6);
    }),
  );
  expect(whole).toEqual([51, 153, 51, 255, 51, 51]);
  expect(scissored).toEqual(whole);
});
