import { describe, expect, test } from 'vitest';
import { useKit } from '../support/browser.js';
import { encode, worstDifference } from '../support/reference.js';

const inPage = useKit();

describe("subframes: 'auto'", () => {
  test.each([
    [{}, { subframes: 34, shutter: 1, limitedBy: null }, 68],
    [{ maxSubframes: 10 }, { subframes: 10, shutter: 10 / 34, limitedBy: 'maxSubframes' }, 20],
  ])('a thin bar that crosses 67 px a frame leaves no gaps (%j)', async (options, expected, length) => {
    const { row, stats } = await inPage((options) => {
      const { gl, clear, rect, row } = kit.board(96, 1);
      const blur = new zanzo.MotionBlur(gl, { shutter: 1, budget: Infinity, ...options });
      blur.render({ time: 1, delta: 1, motion: 67 }, (sub) => rect([10 + 67 * sub.time, 0, 2, 1], kit.WHITE, clear()));
      return { row: row(), stats: blur.stats };
    }, options);
    expect(stats).toMatchObject(expected);
    const lit = row.flatMap((red, x) => (red > 0 ? [x] : []));
    expect(lit.at(-1) - lit[0] + 1).toBe(lit.length);
    expect(Math.abs(lit.length - length)).toBeLessThanOrEqual(1);
  });

  test('a spoke that turns exactly 360° gives an even disc', async () => {
    const ring = await inPage(() => {
      const { gl, clear, rect, pixel } = kit.board(48, 48);
      const blur = new zanzo.MotionBlur(gl, { shutter: 1, budget: Infinity });
      const meter = new zanzo.MotionMeter((out) => kit.mat4.ortho(out, -24, 24, -24, 24, -1, 1));
      const spoke = {
        min: [-20, -4, 0],
        max: [20, 4, 0],
        matrixAt: (out, time) => kit.mat4.fromZRotation(out, 2 * Math.PI * time),
      };
      blur.render(meter.measure({ time: 1, delta: 1 }, [spoke], [0, 0, 48, 48], blur), (sub) => {
        rect([4, 20, 40, 8], kit.WHITE, { angle: 2 * Math.PI * sub.time }, clear());
      });
      return kit.range(
        24,
        (step) => pixel(Math.floor(24 + 12 * Math.cos(step)), Math.floor(24 + 12 * Math.sin(step)))[0],
      );
    });
    const covered = (2 * Math.asin(4 / 12)) / Math.PI;
    expect(
      worstDifference(
        ring,
        ring.map(() => 255 * encode(covered)),
      ),
    ).toBeLessThan(10);
  });

  test('nothing smears across a cut', async () => {
    const row = await inPage(() => {
      const { gl, clear, rect, row } = kit.board(4, 1);
      const blur = new zanzo.MotionBlur(gl, { shutter: 1, budget: Infinity });
      blur.reset();
      blur.render({ time: 1, delta: 1, motion: 50 }, (sub) =>
        rect([sub.time < 1 ? 0 : 3, 0, 1, 1], kit.WHITE, clear()),
      );
      return row();
    });
    expect(row).toEqual([0, 0, 0, 255]);
  });

  test.each([
    ['batched', { subframes: 4, limitedBy: 'deadline' }],
    ['average', { subframes: 4, limitedBy: 'deadline' }],
    ['additive', { subframes: 8, limitedBy: null }],
  ])('%s: a sudden cost on the CPU meets the deadline, at full brightness', async (accumulation, expected) => {
    const { stats, pixel } = await inPage(async (accumulation) => {
      const { gl, clear, pixel } = kit.board(2, 2);
      const blur = new zanzo.MotionBlur(gl, { accumulation, budget: 9000 });
      const frame = (spend) => blur.render({ time: 0, delta: 1 }, () => clear([0.8, 0.4, 0.2, 1], spend?.()));
      for (let round = 0; round < 200 && blur.stats.subframes < 8; round++) await kit.nextFrame(frame());
      frame();
      // The test's own clock, so that the machine's speed does not matter.
      let now = performance.now();
      performance.now = () => now;
      frame(() => (now += 2000));
      delete performance.now;
      return { stats: blur.stats, pixel: pixel(0, 0) };
    }, accumulation);
    expect(stats).toMatchObject(expected);
    expect(pixel).toEqual([204, 102, 51, 255]);
  });

  test.each([
    ['query', {}, []],
    ['fence', { timerQueries: false }, []],
    ['fence', {}, ['EXT_disjoint_timer_query_webgl2']],
  ])(
    'a %s timer (%j, without %j) finds a scene too costly, with no stall and no leak',
    async (timer, options, hide) => {
      const result = await inPage(
        async (options, hide) => {
          const { gl, canvas, fill } = kit.board(384, 384, { hide });
          // Only for a canvas that is shown does the browser wait for the GPU. Otherwise all 300 frames can queue up unmeasured.
          document.body.append(canvas);
          const seen = kit.watch(gl);
          const blur = new zanzo.MotionBlur(gl, { budget: 2, ...options });
          const draw = () => kit.range(12, () => fill('vec4(sin(cos(sin(uv * 9.0))), 0.0, 1.0)'));
          const settled = ({ subframes, limitedBy, cost }) => subframes === 1 && limitedBy === 'budget' && cost > 2;
          for (let frame = 0; frame < 300 && (frame < 8 || !settled(blur.stats)); frame++) {
            if (frame === 4) seen.stalls.length = 0;
            blur.render({ time: 0, delta: 1 }, draw);
            await kit.nextFrame();
          }
          const stats = { ...blur.stats };
          // On its way, the count may reach a size that needs new buffers or a new program.
          const setUp = ['getProgramParameter', 'checkFramebufferStatus'];
          blur.dispose();
          const leaked = [...seen.live].filter((object) => object instanceof WebGLSync || object instanceof WebGLQuery);
          return { stats, leaked: leaked.length, waited: seen.stalls.filter((call) => !setUp.includes(call)) };
        },
        options,
        hide,
      );
      expect(result).toMatchObject({ stats: { timer, subframes: 1, limitedBy: 'budget' }, leaked: 0, waited: [] });
      expect(result.stats.cost).toBeGreaterThan(2);
    },
  );

  test("the game's own timer query is left alone, and a throw leaves none running", async () => {
    const result = await inPage(() => {
      const { gl } = kit.board(2, 2);
      const { TIME_ELAPSED_EXT } = gl.getExtension('EXT_disjoint_timer_query_webgl2');
      const blur = new zanzo.MotionBlur(gl);
      kit.thrown(() => blur.render({ time: 0, delta: 1 }, () => JSON.parse('')));
      gl.beginQuery(TIME_ELAPSED_EXT, gl.createQuery());
      blur.render({ time: 0, delta: 1 }, () => {});
      gl.endQuery(TIME_ELAPSED_EXT);
      return blur.stats.timer;
    });
    expect(result).toBe('fence');
  });
});

describe('a still layer', () => {
  test.each([
    [{}, {}],
    [{ stencil: true }, { accumulation: 'average' }],
    [{ antialias: true }, {}],
    [{ alpha: false }, { composite: 'over' }],
    [{}, { input: 'hdr', output: 'display' }],
  ])('equals the full redraw on %j with %j, with and without bounds', async (attributes, options) => {
    const { worst, stillDraws, viewports } = await inPage(
      (attributes, options) => {
        const { gl, clear, rect, fill, read } = kit.board(64, 32, attributes);
        const blur = new zanzo.MotionBlur(gl, { shutter: 1, subframes: 20, ...options });
        gl.enable(gl.DEPTH_TEST);
        gl.enable(gl.BLEND);
        gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
        let stillDraws = 0;
        const drawStill = () => {
          stillDraws++;
          clear([0, 0, 0, 0]);
          fill('vec4(floor(gl_FragCoord.xy) / 128.0, 0.2, 0.6)', { depth: 0.9 });
          rect([28, 0, 3, 32], [0, 0.6, 0, 1], { depth: 0.1 });
        };
        const drawMovers = ({ time }) => {
          rect([36 + 20 * time, 10, 6, 6], kit.WHITE, { angle: time });
          rect([18 - 20 * time, 13, 6, 6], [0.5, 0, 0, 0.5], { depth: 0.3 });
        };
        const picture = (...args) => {
          clear([0, 0, 0.4, 1]);
          blur.render(...args);
          return read();
        };
        const frame = { time: 0, delta: 1 };
        const full = picture(frame, (sub) => drawMovers(sub, drawStill()));
        stillDraws = 0;
        const layered = [undefined, [13.5, 7, 32, 13]].map((bounds) =>
          picture({ ...frame, bounds }, drawMovers, drawStill),
        );
        const viewports = [];
        gl.drawArrays = (...args) => {
          viewports.push(gl.getParameter(gl.VIEWPORT).join());
          WebGL2RenderingContext.prototype.drawArrays.apply(gl, args);
        };
        blur.render(
          { ...frame, bounds: [13.5, 7, 32, 13] },
          () => {},
          () => {},
        );
        return {
          worst: layered.map((one) => kit.worstDifference(one, full)),
          stillDraws,
          viewports: [...new Set(viewports)],
        };
      },
      attributes,
      options,
    );
    expect(Math.max(...worst)).toBeLessThanOrEqual(1);
    expect(stillDraws).toBe(2);
    // Four strips of the still layer, and all other work inside the bounds.
    expect(viewports).toEqual(['0,0,64,7', '0,20,64,12', '0,7,13,13', '46,7,18,13', '13,7,33,13']);
  });

  test('with the movers out of view, only the still layer is drawn', async () => {
    const result = await inPage(() => {
      const { gl, clear, read } = kit.board(4, 4);
      const blur = new zanzo.MotionBlur(gl);
      blur.render(
        { time: 0, delta: 1, bounds: [9, 1, 2, 2] },
        () => clear(kit.BLACK),
        () => clear(kit.WHITE),
      );
      return [blur.stats.subframes, ...new Set(read())];
    });
    expect(result).toEqual([0, 255]);
  });
});
