import { PNG } from 'pngjs';
import { describe, expect, inject, test } from 'vitest';
import { useKit, usePage } from '../support/browser.js';
import { encode, worstDifference } from '../support/reference.js';

const inPage = useKit();

describe('alpha', () => {
  const tab = usePage();

  test.each([true, false])(
    'a red smear on a white page is pink (premultipliedAlpha %s)',
    async (premultipliedAlpha) => {
      await tab.page.goto(inject('kit'));
      const empty = await tab.page.evaluate((premultipliedAlpha) => {
        const { gl, canvas, clear, rect, pixel } = kit.board(64, 8, { premultipliedAlpha });
        document.body.append(Object.assign(canvas, { style: 'display: block' }));
        new zanzo.MotionBlur(gl, { shutter: 1, subframes: 32 }).render({ time: 0, delta: 1 }, (sub) => {
          clear([0, 0, 0, 0]);
          rect([40 + 32 * sub.time, 0, 16, 8], [1, 0, 0, 1]);
        });
        return pixel(2, 2);
      }, premultipliedAlpha);
      expect(empty).toEqual([0, 0, 0, 0]);

      const shot = await tab.page.screenshot({ clip: { x: 0, y: 4, width: 64, height: 1 } });
      const { data } = PNG.sync.read(Buffer.from(shot));
      for (let x = 0; x < 64; x++) {
        const covered = Math.max(Math.min(x - 8, 16, 56 - x), 0) / 32;
        const pale = 255 * (1 - covered);
        expect(worstDifference([...data.subarray(4 * x, 4 * x + 3)], [255, pale, pale])).toBeLessThanOrEqual(1);
      }
    },
  );

  test.each([{}, { premultipliedAlpha: false }, { alpha: false }])(
    'every still pair of colour and alpha is unchanged on a canvas with %j',
    async (attributes) => {
      const worst = await inPage((attributes) => {
        const { gl, fill, picture } = kit.board(256, 256, attributes);
        // Straight colour under no alpha cannot be seen, and is not kept.
        const lowest = attributes.premultipliedAlpha === false ? '1.0' : '0.0';
        const draw = () => fill(`vec4(floor(gl_FragCoord.xxx), max(floor(gl_FragCoord.y), ${lowest})) / 255.0`);
        const blur = new zanzo.MotionBlur(gl, { subframes: 12 });
        return kit.worstDifference(
          picture(() => blur.render({ time: 0, delta: 1 }, draw)),
          picture(draw),
        );
      }, attributes);
      expect(worst).toBeLessThanOrEqual(1);
    },
  );

  test('additive light with no alpha adds up as light', async () => {
    const pixel = await inPage(() => {
      const { gl, clear, pixel } = kit.board(2, 2);
      new zanzo.MotionBlur(gl, { subframes: 8 }).render({ time: 0, delta: 1 }, (sub) =>
        clear([sub.index % 2, 0, 0, 0]),
      );
      return pixel(0, 0);
    });
    expect(pixel).toEqual([188, 0, 0, 0]);
  });
});

describe('linear and HDR input', () => {
  /** A value shown for a quarter of the exposure, read from the canvas or from a float framebuffer. */
  function quarterOf(value, options, { float = false, hide = [] } = {}) {
    return inPage(
      (value, options, float, hide) => {
        const { gl, fill, pixel, floatPixel, target } = kit.board(2, 2, { hide });
        if (float) target(gl.RGBA32F);
        const blur = new zanzo.MotionBlur(gl, { subframes: 16, ...options });
        blur.render({ time: 0, delta: 1 }, ({ index }) => fill(index % 4 ? kit.BLACK : [Number(value), 0, 0, 1]));
        return { red: (float ? floatPixel : pixel)(0, 0)[0], sceneFormat: blur.stats.sceneFormat };
      },
      String(value),
      options,
      float,
      hide,
    );
  }

  test.each([
    [0.8, { input: 'linear' }, 255 * 0.2],
    [0.8, { input: 'linear', output: 'display' }, 255 * encode(0.2)],
    [0.004, { input: 'linear', output: 'display' }, 255 * encode(0.001)],
    [3, { input: 'linear', output: 'display' }, 255 * encode(0.25)],
    [3, { input: 'hdr', output: 'display' }, 255 * encode(0.75)],
    [3, { input: 'hdr', output: 'display', subframes: 256 }, 255 * encode(0.75)],
    [1, { output: 'linear' }, 255 * 0.25],
    [NaN, { input: 'hdr' }, 0],
  ])('%d with %j', async (value, options, expected) => {
    expect(Math.abs((await quarterOf(value, options)).red - expected)).toBeLessThan(1);
  });

  test('HDR light reaches a float framebuffer unclamped, and an infinity stays finite', async () => {
    expect((await quarterOf(100, { input: 'hdr' }, { float: true })).red).toBeCloseTo(25, 1);
    expect((await quarterOf(Infinity, { input: 'hdr' }, { float: true })).red).toSatisfy(Number.isFinite);
  });

  test('without float targets HDR is clamped, and stats say so', async () => {
    const hide = ['EXT_color_buffer_float', 'EXT_color_buffer_half_float'];
    expect(await quarterOf(3, { input: 'hdr' }, { hide })).toEqual({ red: 64, sceneFormat: 'srgb8-alpha8' });
  });

  test('default options keep a still scene as it was in a float or an sRGB framebuffer', async () => {
    const { float, srgb } = await inPage(() => {
      const { gl, fill, picture, floatPixel, target } = kit.board(256, 1);
      const blur = new zanzo.MotionBlur(gl);
      target(gl.RGBA16F);
      blur.render({ time: 0, delta: 1 }, () => fill([5, 0.001, 0.5, 1]));
      const float = floatPixel(0, 0);
      target(gl.SRGB8_ALPHA8);
      const draw = () => fill('vec4(pow(uv.xxx, vec3(3.0)), 1.0)');
      return {
        float,
        srgb: kit.worstDifference(
          picture(() => blur.render({ time: 0, delta: 1 }, draw)),
          picture(draw),
        ),
      };
    });
    [5, 0.001, 0.5, 1].forEach((value, index) => expect(float[index] / value).toBeCloseTo(1, 2));
    expect(srgb).toBeLessThanOrEqual(1);
  });
});

describe("composite: 'over'", () => {
  test.each([
    ['a canvas', {}],
    ['an antialiased canvas', { antialias: true }],
    ['an opaque antialiased canvas', { antialias: true, alpha: false }],
    ['a framebuffer', { samples: 0 }],
    ['a multisampled framebuffer', { samples: 4 }],
  ])('on %s equals redrawing the background in every sub-frame', async (_, { samples, ...attributes }) => {
    const worst = await inPage(
      (samples, attributes) => {
        const { gl, fill, rect, read } = kit.board(64, 8, attributes);
        const own =
          samples === null ? null : kit.twgl.createFramebufferInfo(gl, [samples ? { format: gl.RGBA8, samples } : {}]);
        const resolved = own && kit.twgl.createFramebufferInfo(gl, [{ internalFormat: gl.RGBA8 }]);
        const picture = (draw) => {
          gl.bindFramebuffer(gl.FRAMEBUFFER, own?.framebuffer);
          fill('vec4(floor(gl_FragCoord.xy) / vec2(64.0, 8.0), 0.1, 1.0)');
          draw();
          if (own) {
            gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, resolved.framebuffer);
            gl.blitFramebuffer(0, 0, 64, 8, 0, 0, 64, 8, gl.COLOR_BUFFER_BIT, gl.NEAREST);
            gl.bindFramebuffer(gl.FRAMEBUFFER, resolved.framebuffer);
          }
          return read();
        };
        gl.enable(gl.BLEND);
        gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
        const draw = ({ time }) => {
          rect([30 + 12 * time, 0, 8, 4], kit.WHITE);
          rect([30 - 12 * time, 2, 8, 4], [0.4, 0.4, 0, 0.4]);
        };
        const options = { shutter: 1, subframes: 12 };
        const blur = new zanzo.MotionBlur(gl, { ...options, composite: 'over' });
        return kit.range(3, (time) => {
          const times = zanzo.subframeTimes({ time, delta: 1, ...options });
          const exact = kit.meanOfLight(times.map((at) => picture(() => draw({ time: at }))));
          return kit.worstDifference(
            picture(() => blur.render({ time, delta: 1 }, draw)),
            exact,
          );
        });
      },
      samples ?? null,
      attributes,
    );
    expect(Math.max(...worst)).toBeLessThanOrEqual(1);
  });
});

describe('textures for further passes', () => {
  test('renderToTexture returns the picture and leaves the canvas alone', async () => {
    const { canvas, worst } = await inPage(() => {
      const { gl, clear, rect, fill, picture, pixel } = kit.board(32, 8);
      const blur = new zanzo.MotionBlur(gl, { subframes: 12 });
      const draw = (sub) => rect([20 + 24 * sub.time, 2, 4, 4], [1, 0.5, 0, 1]);
      const direct = picture(() => blur.render({ time: 0, delta: 1 }, draw));
      clear([0, 0, 1, 1]);
      const image = blur.renderToTexture({ time: 0, delta: 1 }, draw);
      const canvas = pixel(20, 4);
      return {
        canvas,
        worst: kit.worstDifference(
          picture(() => fill('texture(image, uv)', { image })),
          direct,
        ),
      };
    });
    expect(canvas).toEqual([0, 0, 255, 255]);
    expect(worst).toBe(0);
  });

  test.each([
    ['end', {}],
    ['start', { stencil: true }],
    ['center', { antialias: true }],
  ])("depthTexture has the frame's own depth with phase %s on %j", async (phase, attributes) => {
    const rows = await inPage(
      (phase, attributes) => {
        const { gl, clear, rect, fill, row } = kit.board(8, 2, attributes);
        const blur = new zanzo.MotionBlur(gl, { phase, shutter: 1, subframes: 5, keepDepth: true });
        return kit.range(3, (time) => {
          gl.enable(gl.DEPTH_TEST);
          blur.render({ time, delta: 5 }, (sub) => {
            clear();
            rect([sub.time, 0, 1, 2], kit.WHITE, { depth: 0.2 });
          });
          gl.disable(gl.DEPTH_TEST);
          fill('texture(image, uv).rrrr', { image: blur.depthTexture });
          return row().slice(0, 4);
        });
      },
      phase,
      attributes,
    );
    expect(rows).toEqual([
      [51, 255, 255, 255],
      [255, 51, 255, 255],
      [255, 255, 51, 255],
    ]);
  });
});
