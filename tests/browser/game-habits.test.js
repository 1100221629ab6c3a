// What ordinary draw functions do, and must not have to change for a pass.
import { describe, expect, test } from 'vitest';
import { useKit } from '../support/browser.js';
import { worstDifference } from '../support/reference.js';

const inPage = useKit();
const near = (actual, expected, levels = 1) =>
  expect(worstDifference(actual, expected), `${actual}`).toBeLessThanOrEqual(levels);

describe('under a translucent clear', () => {
  test.each(['clear', 'clearBuffer', 'in a MotionBlur', 'beside a shadow map'])(
    "the game's own clear (%s) is the translucent one, in its colour, from the first frame",
    async (how) => {
      const rows = await inPage((how) => {
        const { gl, clear, rect, row, target } = kit.board(4, 1);
        const shadowMap = target(gl.RGBA8).framebuffer;
        gl.bindFramebuffer(gl.FRAMEBUFFER, null);
        const [trails, blur] = [new zanzo.Afterimage(gl), new zanzo.MotionBlur(gl, { subframes: 2 })];
        return kit.range(3, (index) => {
          const frame = { time: index, delta: 0.1 };
          const draw = () => {
            if (how === 'clearBuffer') gl.clearBufferfv(gl.COLOR, 0, [0.2, 0, 0, 1]);
            else clear([0.2, 0, 0, 1]);
            rect([index, 0, 1, 1], kit.WHITE);
            if (how !== 'beside a shadow map') return;
            gl.bindFramebuffer(gl.FRAMEBUFFER, shadowMap);
            clear(kit.WHITE);
            gl.bindFramebuffer(gl.FRAMEBUFFER, null);
          };
          trails.render(frame, how === 'in a MotionBlur' ? () => blur.render(frame, draw) : draw);
          return row();
        });
      }, how);
      near(rows[0], [255, 51, 51, 51]);
      near(rows[2], [102, 153, 255, 51]);
    },
  );

  test('a clear of a small box, or of alpha alone, stays a clear', async () => {
    const row = await inPage(() => {
      const { gl, clear, rect, row } = kit.board(4, 1);
      const trails = new zanzo.Afterimage(gl);
      for (let index = 0; index < 2; index++) {
        trails.render({ time: index, delta: 0.1 }, () => {
          clear([0.2, 0, 0, 1]);
          rect([index, 0, 1, 1], kit.WHITE);
          gl.enable(gl.SCISSOR_TEST);
          gl.scissor(3, 0, 1, 1);
          clear([0.8, 0, 0, 1]);
          gl.disable(gl.SCISSOR_TEST);
          gl.colorMask(false, false, false, true);
          clear(kit.BLACK);
          gl.colorMask(true, true, true, true);
        });
      }
      return row();
    });
    near(row, [153, 255, 51, 204]);
  });

  test('the background follows the clear colour', async () => {
    const pixel = await inPage(() => {
      const { gl, pixel } = kit.board(1, 1);
      const trails = new zanzo.Afterimage(gl);
      trails.render({ time: 0, delta: 1 }, () => {});
      gl.clearColor(0, 1, 1, 1);
      trails.render({ time: 2, delta: 2 }, () => {});
      return pixel(0, 0);
    });
    expect(pixel).toEqual([0, 255, 255, 255]);
  });
});

test.each(['translucent-clear', 'feedback', 'blur over'])(
  'sparks and smoke on a layer (%s) blend with the level as they would without the pass',
  async (mode) => {
    const { layered, plain, factor } = await inPage((mode) => {
      const { gl, clear, rect, read } = kit.board(2, 1);
      const drawLevel = () => clear([0.4, 0.4, 0.4, 1]);
      const drawEffects = () => {
        gl.enable(gl.BLEND);
        rect([1, 0, 1, 1], [0, 1, 0, 0.5], gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA));
        rect([0, 0, 1, 1], [0.4, 0, 0, 1], gl.blendFunc(gl.SRC_ALPHA, gl.ONE));
        gl.disable(gl.BLEND);
      };
      const colors = () => read().filter((_, at) => at % 4 < 3);
      const frame = { time: 0, delta: 1 };
      drawLevel();
      if (mode === 'blur over')
        new zanzo.MotionBlur(gl, { subframes: 2, composite: 'over' }).render(frame, drawEffects);
      else new zanzo.Afterimage(gl, { mode }).render(frame, drawEffects, drawLevel);
      const [layered, factor] = [colors(), gl.getParameter(gl.BLEND_SRC_ALPHA) === gl.SRC_ALPHA];
      drawLevel();
      drawEffects();
      return { layered, plain: colors(), factor };
    }, mode);
    near(layered, plain);
    expect(factor).toBe(true);
  },
);

describe.each(['clip-control', 'frag-depth'])('inside ReversedZ by %s', (mode) => {
  test.each(['as usual', 'by clearBuffer', 'mirrored by hand'])('depth state that is set %s works', async (how) => {
    const { pixels, after } = await inPage(
      (mode, how) => {
        const { gl, depth, quad, pixel } = kit.space(mode);
        const own = how === 'mirrored by hand' ? (comparison) => depth.comparison(comparison) : Number;
        const frame = () =>
          depth.render(() => {
            gl.depthFunc(own(gl.LESS));
            gl.clearDepth(how === 'mirrored by hand' ? depth.clearValue : 1);
            if (how === 'by clearBuffer') gl.clearBufferfv(gl.DEPTH, 0, [1]);
            else gl.clear(gl.DEPTH_BUFFER_BIT);
            quad([0, 0, -5], 9, kit.RED);
            quad([0, 0, -9], 9, kit.WHITE);
            // The outline of what is hidden, by a game that reads its state to put it back.
            const usual = gl.getParameter(gl.DEPTH_FUNC);
            gl.depthFunc(own(gl.GREATER));
            quad([-4, 0, -9], 1, kit.BLUE);
            gl.depthFunc(usual);
            quad([0, 0, -20], 2, kit.WHITE);
          });
        kit.range(2, frame);
        const after = [gl.getParameter(gl.DEPTH_FUNC) === own(gl.LESS), gl.getParameter(gl.DEPTH_CLEAR_VALUE)];
        return { pixels: [16, 2].map((x) => pixel(x, 16).slice(0, 3)), after };
      },
      mode,
      how,
    );
    expect(pixels.flat()).toEqual([255, 0, 0, 0, 0, 255]);
    expect(after).toEqual([true, how === 'mirrored by hand' ? 0 : 1]);
  });
});

test('a comparison that ReversedZ gave before the call is not mirrored twice', async () => {
  const pixels = await inPage(() => {
    const { gl, depth, quad, pixel } = kit.space('clip-control');
    gl.depthFunc(depth.comparison(gl.LEQUAL));
    return kit.range(2, () => {
      depth.render(() => [quad([0, 0, -5], 9, kit.RED), quad([0, 0, -9], 9, kit.WHITE)]);
      return pixel(16, 16);
    });
  });
  expect(pixels).toEqual(Array(2).fill([255, 0, 0, 255]));
});

test.each(['before', 'inside'])("a game's own polygon offset, set %s ReversedZ, keeps its decals", async (when) => {
  const { pixel, units } = await inPage((when) => {
    const { gl, depth, quad, pixel } = kit.space('clip-control');
    if (when === 'before') gl.polygonOffset(-1, -4);
    depth.render(() => {
      quad([0, 0, -5], 9, kit.RED);
      gl.enable(gl.POLYGON_OFFSET_FILL);
      if (when === 'inside') gl.polygonOffset(-1, -4);
      quad([0, 0, -5], 9, kit.GREEN);
    });
    return { pixel: pixel(16, 16), units: gl.getParameter(gl.POLYGON_OFFSET_UNITS) };
  }, when);
  expect({ pixel, units }).toEqual({ pixel: [0, 255, 0, 255], units: -4 });
});

describe('in-betweens', () => {
  /** A white square crosses the view, by its own motion or the camera's. Returns dB against the exact mean. */
  const score = (habit, hide = []) =>
    inPage(
      (habit, hide) => {
        const { mat4 } = kit;
        const { gl, quad, picture } = kit.space('standard', 64, { hide });
        const clip = gl.getExtension('EXT_clip_control');
        const [zeroToOne, reversed] = [/0 to 1/.test(habit), /reversed/.test(habit)];
        const lens = mat4[zeroToOne ? 'perspectiveZO' : 'perspectiveNO']([], 1, 1, ...(reversed ? [9, 1] : [1, 9]));
        const at = (time) => mat4.translate([], lens, [time, 0, 0]);
        if (zeroToOne) clip.clipControlEXT(clip.LOWER_LEFT_EXT, clip.ZERO_TO_ONE_EXT);
        const draw = ({ time, before, after, withMotion }) => {
          gl.depthFunc(reversed ? gl.GREATER : gl.LESS);
          gl.clearBufferfv(gl.COLOR, 0, kit.BLACK);
          gl.clearBufferfv(gl.DEPTH, 0, [reversed ? 0 : 1]);
          if (!withMotion || habit !== 'blending') return quad([0, 0, -3], 0.6, kit.WHITE, { matrix: at(time) });
          withMotion(() => {
            gl.enable(gl.BLEND);
            gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
            quad([0, 0, -3], 0.6, kit.WHITE, { matrix: at(time), before: at(before), after: at(after) });
            gl.disable(gl.BLEND);
          });
        };
        const plain = (count) =>
          kit.meanOfLight(kit.range(count, (index) => picture(() => draw({ time: (index + 0.5) / count - 0.5 }))));
        const viewProjectionAt = habit === 'blending' ? null : (_, time) => at(time);
        const inBetweens = new zanzo.InBetweens({ viewProjectionAt, fixedBackground: true });
        const blur = new zanzo.MotionBlur(gl, { shutter: 1, phase: 'center', subframes: 2, spacing: 1, inBetweens });
        const [exact, sharp] = [plain(64), plain(1)];
        const blurred = picture(() => blur.render({ time: 0, delta: 1 }, draw));
        return [blurred, plain(2)].map((one) => kit.movingPsnr(one, exact, sharp));
      },
      habit,
      hide,
    );

  test.each(['reversed', '0 to 1', 'reversed, 0 to 1', 'blending'])('are as good with %s as without', async (habit) => {
    const [[usual, plain], [own]] = [await score('none'), await score(habit)];
    expect(usual).toBeGreaterThan(plain + 10);
    expect(own).toBeGreaterThan(usual - 1);
  });

  test('without OES_draw_buffers_indexed, what is blended has no vectors rather than wrong ones', async () => {
    const [blurred, plain] = await score('blending', ['OES_draw_buffers_indexed']);
    expect(blurred).toBeCloseTo(plain, 0);
  });
});

test("a box's matrixAt may be a method", async () => {
  const motion = await inPage(() => {
    const ship = Object.assign(new zanzo.PoseHistory(), { min: [0, 0, 0], max: [0.1, 0.1, 0.1] });
    for (const time of [-1, 1]) ship.record(time, { position: [time, 0, 0] });
    return new zanzo.MotionMeter(() => {}).measure({ time: 0, delta: 0.1 }, [ship], [0, 0, 100, 100]).motion;
  });
  expect(motion).toBeCloseTo(5, 1);
});

test('a matrix callback gets a typed array, and may return a matrix in its place', async () => {
  const motions = await inPage(() => {
    const at = (time) => kit.mat4.fromTranslation([], [time, 0, 0]);
    return [(out, time) => out.set(at(time)), (_, time) => at(time)].map((matrixAt) => {
      const box = { min: [0, 0, 0], max: [0.1, 0.1, 0.1], matrixAt };
      return new zanzo.MotionMeter(matrixAt).measure({ time: 0, delta: 0.1 }, [box], [0, 0, 100, 100]).motion;
    });
  });
  near(motions, [10, 10], 0.01);
});
