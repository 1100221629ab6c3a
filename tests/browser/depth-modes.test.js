import { describe, expect, test } from 'vitest';
import { onRenderers } from '../support/browser.js';
import { worstDifference } from '../support/reference.js';

const MODES = ['standard', 'clip-control', 'frag-depth'];
const [RED, GREEN, BLUE] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
];
const near = (actual, expected) => expect(worstDifference(actual, expected), `${actual}`).toBeLessThanOrEqual(1);

onRenderers(['swiftshader', 'llvmpipe'], (inPage, renderer) => {
  describe.each(MODES)('%s', (mode) => {
    test('the first frame draws, nearer wins, and near and far clip', async () => {
      const result = await inPage((mode) => {
        const { depth, quad, pixel, clear } = kit.space(mode);
        depth.render(() => {
          clear(kit.BLUE);
          quad([0, 0, -5], 1, kit.GREEN);
          quad([0, 0, -900], 400, kit.RED);
          quad([0, 0, -0.09], 1, kit.WHITE);
          quad([0, 0, -1010], 2000, kit.WHITE);
        });
        return { mode: depth.mode, pixels: [16, 6, 0].map((x) => pixel(x, 16)) };
      }, mode);
      expect(result).toEqual({ mode, pixels: [GREEN, RED, BLUE] });
    });

    test("the game's comparison is mirrored, and the context is left as it was", async () => {
      const { pixels, inside, offered, restored } = await inPage((mode) => {
        const { gl, depth, quad, pixel } = kit.space(mode);
        const clip = gl.getExtension('EXT_clip_control');
        const state = () =>
          [gl.DEPTH_FUNC, gl.DEPTH_CLEAR_VALUE, clip.CLIP_DEPTH_MODE_EXT].map((name) => gl.getParameter(name));
        let inside;
        const pixels = [gl.LESS, gl.LEQUAL].map((comparison) => {
          gl.depthFunc(comparison);
          depth.render(() => {
            inside = [gl.DEPTH_FUNC, gl.DEPTH_CLEAR_VALUE].map((name) =>
              WebGL2RenderingContext.prototype.getParameter.call(gl, name),
            );
            for (const paint of [kit.RED, kit.GREEN]) quad([0, 0, -5], 1, paint);
          });
          return pixel(16, 16);
        });
        const restored = `${state()}` === `${[gl.LEQUAL, 1, clip.NEGATIVE_ONE_TO_ONE_EXT]}`;
        return { pixels, inside, offered: [depth.comparison(gl.LEQUAL), depth.clearValue], restored };
      }, mode);
      expect(pixels).toEqual([RED, GREEN]);
      expect(inside).toEqual(mode === 'standard' ? [0x203, 1] : [0x206, 0]);
      expect(offered).toEqual(inside);
      expect(restored).toBe(true);
    });

    test.each([0, 1.4])(
      'stacked decals at tilt %f keep their order, and stay behind what is in front',
      async (tilt) => {
        const wrong = await inPage(
          (mode, tilt) => {
            const { gl, depth, quad, picture } = kit.space(mode, 128);
            // 6.36 and 1.5976 lie where the reversed depth crosses a power of two.
            return [0.7, 1.5976, 6.36, 30].map((range) => {
              const along = (share) => [0, range * share * Math.cos(tilt), -range * (1 + share * Math.sin(tilt))];
              const layer = (index) => () =>
                quad(along(0.01 * index), range * (0.5 - 0.08 * index), [index / 4, 1, 0, 1], { tilt });
              const inFront = () => quad([0.1 * range, 0, -0.3 * range], 0.05 * range, kit.BLUE);
              gl.disable(gl.DEPTH_TEST);
              const painted = picture(() =>
                depth.render(() => [...kit.range(5, layer), inFront].forEach((draw) => draw())),
              );
              gl.enable(gl.DEPTH_TEST);
              const biased = picture(() =>
                depth.render(() => {
                  inFront();
                  for (const index of [2, 0, 4, 3, 1]) depth.withBias(index, layer(index));
                }),
              );
              return biased.filter((value, at) => value !== painted[at]).length;
            });
          },
          mode,
          tilt,
        );
        expect(wrong).toEqual([0, 0, 0, 0]);
      },
    );

    test('a clamp limits the bias, which nests, and ends with its callback, also on a throw', async () => {
      const { pixels, state, clamps } = await inPage((mode) => {
        const { gl, depth, quad, pixel } = kit.space(mode);
        const behind = () => quad([0, -0.02, -5], 9, kit.GREEN, { tilt: 1.2 });
        const frame = (draw) =>
          pixel(
            16,
            16,
            depth.render(() => draw(quad([0, 0, -5], 9, kit.RED, { tilt: 1.2 }))),
          );
        gl.polygonOffset(3, 7);
        const pixels = [
          frame(() => depth.withBias(2, () => behind(depth.withBias(-1, () => {})))),
          frame(() => behind(kit.thrown(() => depth.withBias(2, () => JSON.parse(''))))),
        ];
        depth.biasClamp = 1e-6;
        pixels.push(frame(() => depth.withBias(2, behind)));
        const state = ['POLYGON_OFFSET_FILL', 'POLYGON_OFFSET_FACTOR', 'POLYGON_OFFSET_UNITS'].map((name) =>
          gl.getParameter(gl[name]),
        );
        return { pixels, state, clamps: depth.clampsBias };
      }, mode);
      expect(pixels).toEqual([GREEN, RED, clamps ? RED : GREEN]);
      expect(state).toEqual([false, 3, 7]);
    });

    test.each(['DEPTH_COMPONENT16', 'DEPTH_COMPONENT32F'])(
      'a shadow bias ends the acne of a %s map, and keeps its shadow',
      async (format) => {
        const [acne, cured] = await inPage(
          (mode, format) => {
            const { gl, depth, quad, picture } = kit.space(mode);
            const map = kit.twgl.createFramebufferInfo(
              gl,
              [{ internalFormat: gl[format], minMag: gl.NEAREST, attachmentPoint: gl.DEPTH_ATTACHMENT }],
              23,
              23,
            );
            const matrix = depth.ortho(kit.mat4.create(), -1, 1, -1, 1, 1, 9);
            const ground = (options) => quad([0, 0, -5], 3, kit.WHITE, { tilt: 0.8, matrix, ...options });
            const code = `vec3 at = zanzoWindowPosition(other * vec4(viewPosition, 1.0));
            paint.rgb *= float(zanzoDistance(at.z, other) <= zanzoDistance(texture(image, at.xy).r, other))`;
            gl.bindFramebuffer(gl.FRAMEBUFFER, null);
            return [0, 1].map((layers) => {
              const pixels = picture(() =>
                depth.render(({ framebuffer }) => {
                  kit.twgl.bindFramebufferInfo(gl, map);
                  gl.clear(gl.DEPTH_BUFFER_BIT);
                  depth.withShadowBias(layers, () => ground(quad([-2, 0, -2], 2, kit.WHITE, { matrix })));
                  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
                  gl.viewport(0, 0, 32, 32);
                  ground({ code, other: matrix, image: map.attachments[0] });
                }),
              );
              return pixels.filter((value, at) => at % 4 === 0 && value === 0).length / 1024;
            });
          },
          mode,
          format,
        );
        expect(acne).toBeGreaterThan(0.65);
        expect(Math.abs(cured - 0.5)).toBeLessThan(0.04);
      },
    );

    test.each([1000, 0])('a sky drawn last fills only empty pixels (far %i, 0 for infinite)', async (far) => {
      const pixels = await inPage(
        (mode, far) => {
          const { gl, depth, projection, quad, pixel } = kit.space(mode);
          depth.perspective(projection, 1, 1, 0.1, far || Infinity);
          depth.render(() => {
            quad([0, 0, -950], 100, kit.RED);
            gl.depthFunc(depth.comparison(gl.LEQUAL));
            quad([0, 0, -1], 2, kit.BLUE, { sky: true });
          });
          return [pixel(16, 16), pixel(1, 1)];
        },
        mode,
        far,
      );
      expect(pixels).toEqual([RED, BLUE]);
    });

    test.each(['finite', 'infinite', 'orthographic'])(
      'a shader gets distance and position back from a %s depth',
      async (kind) => {
        const readings = await inPage(
          (mode, kind) => {
            const { gl, depth, projection, quad, target, floatPixel } = kit.space(mode, 1);
            if (kind === 'orthographic') depth.ortho(projection, 0, 2, -1, 1, 0.1, 1000);
            else depth.frustum(projection, 0, 0.2, -0.1, 0.1, 0.1, kind === 'finite' ? 1000 : Infinity);
            depth.keepDepth = true;
            target(gl.RGBA32F);
            const read = (code, other) =>
              floatPixel(0, 0, quad([0, 0, -1], 9, kit.WHITE, { code, other, image: depth.depthTexture }));
            return [0.5, 20, 700].map((range) => {
              depth.render(() => quad([0, 0, -range], 3 * range + 2, kit.RED));
              const stored = 'texelFetch(image, ivec2(0), 0).r';
              const [distance] = read(`paint.r = zanzoDistance(${stored}, other)`, projection);
              const [x, , z] = read(
                `paint.xyz = zanzoPosition(vec2(0.5), ${stored}, other)`,
                kit.mat4.invert([], projection),
              );
              return [distance / range, -z / range, kind === 'orthographic' ? x : x / range];
            });
          },
          mode,
          kind,
        );
        for (const ratio of readings.flat()) expect(ratio).toBeCloseTo(1, 2);
      },
    );

    test('as the option of another pass it costs no extra draw, and that pass nests either way round', async () => {
      const { pixels, draws } = await inPage((mode) => {
        const { gl, depth, quad, pixel } = kit.space(mode, 8, { antialias: true, stencil: true });
        const draw = () =>
          [
            [2, kit.GREEN],
            [9, kit.RED],
          ].forEach(([range, paint]) => quad([0, 0, -range], 20, paint));
        const frame = { time: 0, delta: 1 };
        const blur = (options) => new zanzo.MotionBlur(gl, { subframes: 2, ...options });
        const reversedZ = depth;
        const seen = kit.watch(gl);
        const ways = [
          () => blur({ reversedZ }).render(frame, draw),
          () => new zanzo.Afterimage(gl, { reversedZ }).render(frame, draw),
          () => new zanzo.Afterimage(gl, { reversedZ, mode: 'feedback' }).render(frame, draw),
          () => depth.render(() => blur().render(frame, draw)),
          () => depth.render(() => blur({ reversedZ }).render(frame, draw)),
          () => blur().render(frame, () => depth.render(draw)),
          () => new zanzo.Afterimage(gl).render(frame, () => depth.render(draw)),
          () => new zanzo.Afterimage(gl).render(frame, () => blur({ reversedZ }).render(frame, draw)),
        ];
        ways[0]();
        return { draws: seen.draws, pixels: ways.map((way) => pixel(4, 4, way())) };
      }, mode);
      expect(pixels).toEqual(pixels.map(() => GREEN));
      expect(draws).toBe(2 * 2 + 1);
    });

    test('ghosts are hidden by what is in front of them', async () => {
      const pixels = await inPage((mode) => {
        const { gl, depth, quad, pixel, clear } = kit.space(mode);
        const ghosts = new zanzo.Ghosts(gl, { count: 1, spacing: 1, opacity: 0.4 });
        const drawObject = ({ time }) => quad([20 * time, 0, -5], 2, kit.WHITE);
        depth.render(() => {
          clear();
          quad([-0.5, 0, -2], 0.3, kit.RED);
          quad([2, 0, -9], 1, kit.BLUE);
          ghosts.render({ time: 1 }, drawObject);
        });
        return [9, 16, 22].flatMap((x) => pixel(x, 16));
      }, mode);
      near(pixels, [...RED, 102, 102, 102, 255, 102, 102, 255, 255]);
    });

    test.each([false, true])(
      'opaque items go front to back, and transparent ones back to front (pre-pass %s)',
      async (prePass) => {
        const { order, pixel, restored } = await inPage(
          (mode, prePass) => {
            const { gl, depth, quad, pixel } = kit.space(mode);
            const helper = new zanzo.DrawOrder(gl, { prePass });
            const order = [];
            const draw = ([name, range, paint], depthOnly) => {
              order.push(depthOnly ? name.toUpperCase() : name);
              quad([0, 0, -range], 20, depthOnly ? kit.WHITE : paint);
            };
            const opaque = [
              ['a', 9, kit.RED],
              ['b', 6, kit.BLACK],
              ['c', 7, kit.RED],
            ];
            const glass = [
              ['d', 2, [0.5, 0, 0, 0.5]],
              ['e', 4, [0, 0.5, 0, 0.5]],
              ['f', 8, kit.WHITE],
              ['g', 4, [0, 0, 0.5, 0.5]],
            ];
            gl.disable(gl.DEPTH_TEST);
            gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
            let restored;
            depth.render(() => {
              const state = () => JSON.stringify({ ...kit.glState(gl), CURRENT_PROGRAM: 0 });
              const before = state();
              helper.opaque(opaque, ([, range]) => range, draw);
              helper.transparent(glass, ([, range]) => range, draw);
              restored = state() === before;
            });
            return { order: order.join(''), pixel: pixel(16, 16), restored };
          },
          mode,
          prePass,
        );
        expect(order).toBe(`${prePass ? 'BCA' : ''}bcafegd`);
        near(pixel, [127.5, 32, 64, 255]);
        expect(restored).toBe(true);
      },
    );

    test.each([false, true])(
      'weighted transparency ignores order, and works inside a blur (MSAA %s)',
      async (antialias) => {
        const { worst, pixels } = await inPage(
          (mode, antialias) => {
            const { gl, depth, quad, picture, pixel, clear } = kit.space(mode, 32, { antialias });
            const weighted = new zanzo.WeightedTransparency(gl);
            const blur = new zanzo.MotionBlur(gl, { subframes: 3, reversedZ: depth });
            const options = { outputs: weighted.glsl, code: 'zanzoTransparent(paint)' };
            const panes = [
              () => quad([-1, 0, -5], 2, [1, 0, 0, 0.5], { tilt: 0.7, ...options }),
              () => quad([1, 0, -5], 2, [0, 1, 0, 0.5], { tilt: -0.7, ...options }),
            ];
            const drawOpaque = () => quad([0, -0.3, -2], 0.1, kit.WHITE, clear(kit.BLUE));
            const [first, second] = [panes, panes.toReversed()].map((list) =>
              picture(() =>
                blur.render({ time: 0, delta: 1 }, () =>
                  weighted.render(drawOpaque, () => list.forEach((draw) => draw())),
                ),
              ),
            );
            return { worst: kit.worstDifference(first, second), pixels: [pixel(4, 16), pixel(16, 11), pixel(16, 20)] };
          },
          mode,
          antialias,
        );
        expect(worst).toBeLessThanOrEqual(1);
        near(pixels[0], [127.5, 0, 127.5, 255]);
        expect(pixels[1]).toEqual([255, 255, 255, 255]);
        // Above the crossing green is nearer. Together the panes hide exactly three quarters.
        const [red, green, blue] = pixels[2];
        near([red + green, blue], [191, 64]);
        expect(green).toBeGreaterThan(red + 15);
      },
    );
  });

  if (renderer !== 'swiftshader') return;

  test('the first frame after a change of mode draws', async () => {
    const pixels = await inPage(() => {
      const { gl, depth, rect, pixel } = kit.space('clip-control');
      return [true, false, true].map((clipControl) => {
        depth.clipControl = clipControl;
        const [front, back] = clipControl ? [0.9, 0.6] : [0.6, 0.9];
        depth.render(() => {
          gl.clear(gl.DEPTH_BUFFER_BIT);
          rect([0, 0, 32, 32], kit.GREEN, { depth: front });
          rect([0, 0, 32, 32], kit.RED, { depth: back });
        });
        return pixel(1, 1);
      });
    });
    expect(pixels).toEqual([GREEN, GREEN, GREEN]);
  });

  test('clip control is set again after each restore, and mode holds while the context is lost', async () => {
    const rounds = await inPage(async () => {
      const { gl, depth } = kit.space('clip-control');
      const rounds = [];
      for (let round = 0; round < 2; round++) {
        await kit.loseAndRestore(gl, (lose) =>
          depth.render(() => rounds.push(depth.withBias(1, () => (lose(), depth.mode)))),
        );
        const clip = gl.getExtension('EXT_clip_control');
        depth.render(() => rounds.push(gl.getParameter(clip.CLIP_DEPTH_MODE_EXT) === clip.ZERO_TO_ONE_EXT));
      }
      return rounds;
    });
    expect(rounds).toEqual(['clip-control', true, 'clip-control', true]);
  });

  test('without float targets, weighted transparency blends in the order drawn, and says so', async () => {
    const { independent, pixel } = await inPage(() => {
      const { gl, quad, pixel, clear } = kit.space('standard', 4, { hide: ['EXT_color_buffer_float'] });
      const weighted = new zanzo.WeightedTransparency(gl);
      const options = { outputs: weighted.glsl, code: 'zanzoTransparent(paint)' };
      weighted.render(
        () => clear(kit.BLUE),
        () =>
          [
            [1, 0, 0, 0.5],
            [0, 1, 0, 0.5],
          ].forEach((paint) => quad([0, 0, -1], 2, paint, options)),
      );
      return { independent: weighted.orderIndependent, pixel: pixel(1, 1) };
    });
    expect(independent).toBe(false);
    near(pixel, [64, 127.5, 64, 255]);
  });

  test('mirrored depth state may be set before the call as well as inside it', async () => {
    const inside = await inPage(() => {
      const { gl, depth } = kit.space('clip-control');
      gl.depthFunc(depth.comparison(gl.LEQUAL));
      gl.clearDepth(depth.clearValue);
      let inside;
      depth.render(
        () => (inside = [gl.getParameter(gl.DEPTH_FUNC) === gl.GEQUAL, gl.getParameter(gl.DEPTH_CLEAR_VALUE)]),
      );
      return inside;
    });
    expect(inside).toEqual([true, 0]);
  });
});
