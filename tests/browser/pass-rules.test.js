import { describe, expect, test } from 'vitest';
import { useKit } from '../support/browser.js';
import { drawsWholeFrame, hasBuffers, PASSES } from '../support/page/passes.js';

const inPage = useKit();

describe.each(Object.keys(PASSES))('%s', (name) => {
  describe('behaves like a draw call', () => {
    test('it serves a split screen, where window coordinates keep their meaning and nothing is reallocated', async () => {
      const { worst, made } = await inPage((name) => {
        const { gl, fill, picture } = kit.board(32, 16);
        const draw = () => fill('vec4(gl_FragCoord.xy / 32.0, uv.x, 1.0)');
        const views = (drawView) => () => {
          for (const viewport of [
            [0, 0, 15, 16],
            [17, 3, 12, 10],
            [-4, 14, 8, 8],
          ]) {
            gl.viewport(...viewport);
            drawView(draw, viewport.join());
          }
        };
        // A history belongs to one view. A pass without one serves them all.
        const passes = {};
        const render = (draw, view) =>
          (passes[name.startsWith('Afterimage') && view] ??= kit.PASSES[name](gl)).render(draw);
        const plain = picture(views((draw) => draw()));
        kit.range(3, () => picture(views(render)));
        const seen = kit.watch(gl);
        return { worst: kit.worstDifference(picture(views(render)), plain), made: seen.made };
      }, name);
      expect(worst).toBeLessThanOrEqual(1);
      expect(made).toBe(0);
    });

    test.each(['kept', 'switched off', ...(drawsWholeFrame(name) ? ['moved'] : [])])(
      'a scissor that the draw function has %s is obeyed',
      async (use) => {
        const worst = await inPage(
          (name, use) => {
            const { gl, clear, fill, read } = kit.board(16, 16);
            const picture = (render) => {
              gl.disable(gl.SCISSOR_TEST);
              clear([0, 0, 1, 1]);
              gl.enable(gl.SCISSOR_TEST);
              gl.scissor(2, 2, 5, 5);
              render(() => {
                if (use === 'switched off') gl.disable(gl.SCISSOR_TEST);
                if (use === 'moved') gl.scissor(1, 3, 5, 5);
                clear([0.4, 0, 0, 0.4]);
                if (use === 'moved') gl.scissor(9, 9, 4, 4);
                fill('vec4(uv, 0.0, 1.0)');
              });
              return read();
            };
            return kit.worstDifference(
              picture(kit.PASSES[name](gl).render),
              picture((draw) => draw()),
            );
          },
          name,
          use,
        );
        expect(worst).toBeLessThanOrEqual(1);
      },
    );

    test.runIf(drawsWholeFrame(name))(
      'it follows a resize, also when only the draw function sets the viewport',
      async () => {
        const corner = await inPage((name) => {
          const { gl, canvas, fill, pixel } = kit.board(8, 8);
          const { render } = kit.PASSES[name](gl);
          const draw = () => {
            gl.viewport(0, 0, canvas.width, canvas.height);
            fill(kit.WHITE);
          };
          render(draw);
          Object.assign(canvas, { width: 21, height: 13 });
          render(draw);
          render(draw);
          return pixel(20, 12);
        }, name);
        expect(corner).toEqual([255, 255, 255, 255]);
      },
    );

    test('it nests in a MotionBlur, and a MotionBlur nests in it', async () => {
      const worst = await inPage((name) => {
        const { gl, fill, rect, picture } = kit.board(16, 16, { antialias: true });
        const draw = () => {
          fill([0.2, 0.4, 0.6, 1]);
          rect([4, 4, 8, 8], kit.WHITE, { angle: 0.3 });
        };
        const { render } = kit.PASSES[name](gl);
        const blur = kit.PASSES.MotionBlur(gl, { subframes: 2 }).render;
        const nestings = [() => blur(() => render(draw)), () => render(() => blur(draw))];
        return nestings.map((nested) => kit.worstDifference(picture(nested), picture(draw)));
      }, name);
      expect(Math.max(...worst)).toBeLessThanOrEqual(1);
    });
  });

  test.each([
    {},
    { antialias: true, stencil: true },
    { alpha: false, antialias: true },
    { depth: false, stencil: true },
  ])('a still scene with depth, stencil and slanted edges is unchanged on %j', async (attributes) => {
    const { worst, colors } = await inPage(
      (name, attributes) => {
        const { gl, rect, picture } = kit.board(32, 32, attributes);
        gl.enable(gl.DEPTH_TEST);
        gl.enable(gl.STENCIL_TEST);
        // No clear: a canvas starts each frame blank, and a game may rely on that.
        const draw = () => {
          gl.stencilFunc(gl.EQUAL, 0, 0xff);
          gl.stencilOp(gl.KEEP, gl.KEEP, gl.INCR);
          rect([4, 4, 14, 14], [1, 0.5, 0, 1], { angle: 0.4, depth: 0.5 });
          rect([12, 12, 14, 14], [0, 0.5, 1, 1], { angle: 0.9, depth: 0.2 });
          gl.stencilFunc(gl.ALWAYS, 0, 0xff);
          rect([2, 14, 28, 4], [0, 1, 0, 1], { depth: 0.4 });
          rect([0, 0, 32, 15], [0.2, 0.2, 0.2, 1], { depth: 0.9 });
        };
        const plain = picture(draw);
        const { render } = kit.PASSES[name](gl);
        const worst = Math.max(
          ...kit.range(3, () =>
            kit.worstDifference(
              picture(() => render(draw)),
              plain,
            ),
          ),
        );
        return { worst, colors: new Set(plain).size };
      },
      name,
      attributes,
    );
    expect(worst).toBeLessThanOrEqual(1);
    expect(colors).toBeGreaterThan(attributes.antialias ? 8 : 3);
  });

  describe("leaves the caller's state to the caller", () => {
    test.runIf(hasBuffers(name))('it holds in every callback, after the call, and after a throw', async () => {
      const { before, inside, after, afterThrow, error } = await inPage((name) => {
        const { gl, fill, target } = kit.board(8, 8, { stencil: true });
        fill(kit.WHITE);
        const readBuffer = target(gl.RGBA8);
        gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
        for (const cap of ['BLEND', 'CULL_FACE', 'DEPTH_TEST', 'STENCIL_TEST', 'SCISSOR_TEST']) gl.enable(gl[cap]);
        gl.blendFunc(gl.DST_COLOR, gl.ONE);
        gl.clearColor(0.5, 0.25, 0, 1);
        gl.colorMask(true, false, true, false);
        gl.depthMask(false);
        gl.stencilMaskSeparate(gl.FRONT, 3);
        gl.stencilMaskSeparate(gl.BACK, 5);
        gl.viewport(1, 2, 5, 4);
        gl.bindVertexArray(gl.createVertexArray());
        gl.bindRenderbuffer(gl.RENDERBUFFER, gl.createRenderbuffer());
        for (let unit = 0; unit < 12; unit++) {
          gl.activeTexture(gl.TEXTURE0 + unit);
          gl.bindTexture(gl.TEXTURE_2D, readBuffer.attachments[0]);
          gl.bindSampler(unit, gl.createSampler());
        }
        const { render } = kit.PASSES[name](gl);
        const before = kit.glState(gl);
        const inside = [];
        render(() => inside.push(kit.glState(gl)));
        const after = kit.glState(gl);
        const error = kit.thrown(() => render(() => JSON.parse('{')));
        return { before, inside, after, afterThrow: kit.glState(gl), error };
      }, name);
      expect(after).toEqual(before);
      expect(afterThrow).toEqual(before);
      expect(error.message).toMatch(/JSON/);
      const ownFramebuffer = {
        DRAW_FRAMEBUFFER_BINDING: expect.any(String),
        READ_FRAMEBUFFER_BINDING: expect.any(String),
      };
      expect(inside.length).toBeGreaterThan(0);
      for (const state of inside) expect(state).toEqual({ ...before, ...ownFramebuffer });
    });

    test('whatever the draw function leaves does not spoil the picture', async () => {
      const frames = drawsWholeFrame(name) ? 2 : 1;
      const worst = await inPage(
        (name, frames) => {
          const { gl, fill, picture, read } = kit.board(8, 8, { antialias: true, stencil: true });
          const spoilers = `BLEND CULL_FACE DEPTH_TEST RASTERIZER_DISCARD SAMPLE_ALPHA_TO_COVERAGE SAMPLE_COVERAGE
          SCISSOR_TEST STENCIL_TEST`.split(/\s+/);
          const scene = () => fill('vec4(uv * 0.5, 0.0, 0.5)');
          const plain = picture(scene);
          const sampler = gl.createSampler();
          const draw = () => {
            for (const cap of spoilers) gl.disable(gl[cap]);
            gl.colorMask(true, true, true, true);
            scene();
            for (const cap of spoilers) gl.enable(gl[cap]);
            gl.colorMask(false, false, false, true);
            gl.blendFunc(gl.ZERO, gl.ONE);
            gl.cullFace(gl.FRONT_AND_BACK);
            gl.depthFunc(gl.NEVER);
            gl.stencilFunc(gl.NEVER, 0, 0);
            gl.sampleCoverage(0, false);
            gl.scissor(0, 0, 1, 1);
            for (let unit = 0; unit < 12; unit++) gl.bindSampler(unit, sampler);
          };
          const { render } = kit.PASSES[name](gl);
          picture(() => {});
          return Math.max(...kit.range(frames, () => kit.worstDifference(read(render(draw)), plain)));
        },
        name,
        frames,
      );
      expect(worst).toBeLessThanOrEqual(1);
    });

    test.runIf(drawsWholeFrame(name))('a game that masks alpha keeps its canvas opaque', async () => {
      const pixel = await inPage((name) => {
        const { gl, clear, fill, pixel } = kit.board(2, 2);
        clear();
        gl.colorMask(true, true, true, false);
        kit.PASSES[name](gl).render(() => fill([0.2, 0.4, 0.6, 0.5]));
        return pixel(0, 0);
      }, name);
      expect(pixel).toEqual([51, 102, 153, 255]);
    });

    test('syncState() takes in a change that was made behind the wrappers', async () => {
      const mask = await inPage((name) => {
        const { gl } = kit.board(2, 2);
        const { pass, render } = kit.PASSES[name](gl);
        render(() => {});
        WebGL2RenderingContext.prototype.colorMask.call(gl, true, true, true, false);
        pass.syncState();
        render(() => {});
        return gl.getParameter(gl.COLOR_WRITEMASK);
      }, name);
      expect(mask).toEqual([true, true, true, false]);
    });
  });

  describe('fails loudly', () => {
    test('on misuse, and works afterwards', async () => {
      const { errors, pixel } = await inPage((name) => {
        const { gl, fill, pixel } = kit.board(4, 4);
        const { pass, render } = kit.PASSES[name](gl);
        const misuses = {
          bindsAnother: () => render(() => gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer())),
          reenters: () => render(() => render(() => {})),
          isAsync: () => render(async () => {}),
          noFunction: () => render(),
          webgl1: () => kit.PASSES[name](document.createElement('canvas').getContext('webgl')),
          noContext: () => kit.PASSES[name](null),
          misspelt: () => pass.set({ sample: 4 }),
        };
        const errors = Object.fromEntries(Object.entries(misuses).map(([key, misuse]) => [key, kit.thrown(misuse)]));
        gl.bindFramebuffer(gl.FRAMEBUFFER, null);
        render(() => fill(kit.WHITE));
        const result = { errors, pixel: pixel(1, 1) };
        pass.dispose();
        errors.disposed = kit.thrown(() => render(() => {}));
        return result;
      }, name);
      const error = (code, message) => ({ typed: true, code, message: expect.stringMatching(message) });
      expect(errors).toEqual({
        bindsAnother: hasBuffers(name) ? error('wrong-framebuffer', /Bind null before/) : null,
        reenters: error('reentered', /own draw function/),
        isAsync: error('bad-argument', /async/),
        noFunction: error('bad-argument', /(draw\w*|scene) is (undefined|null)/),
        webgl1: error('not-webgl2', /WebGLRenderingContext.*webgl2/),
        noContext: error('not-webgl2', /gl is null/),
        misspelt: error('bad-option', /sample \(4\) is no option/),
        disposed: error('disposed', /disposed/),
      });
      expect(pixel).toEqual([255, 255, 255, 255]);
    });

    test.runIf(hasBuffers(name))('on a bad option, and stays as it was', async () => {
      const result = await inPage((name) => {
        const { pass } = kit.PASSES[name](kit.board(2, 2).gl);
        pass.samples = 2;
        const messages = [() => (pass.samples = -1), () => pass.set({ samples: 4, stencil: 'yes' })].map(
          (change) => kit.thrown(change).message,
        );
        return { messages, samples: pass.samples };
      }, name);
      expect(result.messages[0]).toMatch(/samples is -1\. It must be a whole number from 0 to 32, or 'auto'/);
      expect(result.messages[1]).toMatch(/stencil is 'yes'/);
      expect(result.samples).toBe(2);
    });
  });

  test.each(['before', 'during'])(
    'a context lost %s a frame throws nothing, and it draws again, twice over',
    async (when) => {
      const worst = await inPage(
        async (name, when) => {
          const { gl, fill, picture } = kit.board(8, 8, { antialias: true });
          const draw = () => fill('vec4(uv, 0.5, 1.0)');
          const { render } = kit.PASSES[name](gl);
          const first = picture(() => render(draw));
          const worst = [];
          for (let round = 0; round < 2; round++) {
            await kit.loseAndRestore(gl, (lose) => {
              if (when === 'before') lose();
              render(lose);
              render(draw);
            });
            worst.push(
              kit.worstDifference(
                picture(() => render(draw)),
                first,
              ),
            );
          }
          return worst;
        },
        name,
        when,
      );
      expect(worst).toEqual([0, 0]);
    },
  );

  test('a steady frame makes no GL object and never stalls, and dispose() frees everything', async () => {
    const result = await inPage((name) => {
      const { gl, resize } = kit.board(16, 16, { antialias: true, stencil: true });
      const seen = kit.watch(gl);
      const { pass, render } = kit.PASSES[name](gl);
      const frames = (count) => kit.range(count, () => render(() => {}));
      frames(3);
      resize(0, 0);
      frames(1);
      resize(17, 9);
      frames(3);
      const held = pass.stats.bytes;
      Object.assign(seen, { made: 0, stalls: [] });
      frames(5);
      pass.dispose();
      return { held: held > 0, made: seen.made, stalls: seen.stalls, live: seen.live.size, bytes: pass.stats.bytes };
    }, name);
    expect(result).toEqual({ held: hasBuffers(name), made: 0, stalls: [], live: 0, bytes: 0 });
  });
});

test('memory follows what frames use, and a pause of a second neither frees nor makes anything', async () => {
  const bytesPerPixel = await inPage(() => {
    const blur = new zanzo.MotionBlur(kit.board(10, 10).gl);
    return [
      [64, 1, 1],
      [64, 0, 60],
      [2, 1, 301],
    ].map(([subframes, delta, frames]) => {
      blur.subframes = subframes;
      kit.range(frames, () => blur.render({ time: 0, delta }, () => {}));
      return blur.stats.bytes / 100;
    });
  });
  expect(bytesPerPixel).toEqual([52, 52, 12]);
});
