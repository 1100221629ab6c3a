import { describe, expect, test } from 'vitest';
import { useKit } from '../support/browser.js';
import { MISSING_EXTENSIONS } from '../support/page/faults.js';

const PASSES = ['MotionBlurPass', 'MotionBlurPass with no options', 'AfterimagePass', 'GhostPass'];

describe.each([
  ['newestThree', 'three', 0],
  ['newestThree', 'none', 0],
  ['oldestThree', 'none', 4],
  ['pmndrsThree', 'pmndrs', 0],
])('%s with composer %s and %i samples', (site, host, samples) => {
  const inPage = useKit(undefined, site);

  describe.each(PASSES)('%s', (name) => {
    const run = (script, setup = {}) => inPage(script, name, { host, samples, ...setup });

    test('whatever the last object drawn leaves in three’s state spoils nothing, now or in the next frame', async () => {
      const { worst, effect } = await run((name, setup) => {
        const game = kit.gameWith(name, setup);
        const T = kit.THREE;
        const expected = game.picture();
        const sharp = game.sharp();
        const last = Object.assign(game.box(), { renderOrder: 9 });
        const worst = [
          { colorWrite: false, depthWrite: false, depthFunc: T.GreaterDepth, side: T.BackSide },
          { depthFunc: T.NeverDepth, blending: T.MultiplyBlending, premultipliedAlpha: true, alphaToCoverage: true },
          {
            colorWrite: false,
            depthTest: false,
            stencilWrite: true,
            stencilWriteMask: 0,
            stencilFunc: T.NeverStencilFunc,
          },
          { opacity: 0, depthWrite: false, polygonOffset: true, polygonOffsetUnits: 1e6 },
        ].flatMap((state) => {
          last.material = new T.MeshBasicMaterial({ transparent: true, ...state });
          return [kit.worstDifference(game.picture(), expected), kit.worstDifference(game.sharp(), sharp)];
        });
        return { worst, effect: kit.worstDifference(expected, sharp) };
      });
      expect(effect).toBeGreaterThan(20);
      expect(Math.max(...worst)).toBeLessThanOrEqual(1);
    });

    test('a HUD that is rendered after the frame goes to the canvas', async () => {
      const target = await run((name, setup) => {
        const game = kit.gameWith(name, setup);
        game.picture();
        return game.renderer.getRenderTarget() && 'a buffer of the composer';
      });
      expect(target).toBeNull();
    });

    // An AfterimagePass renders nothing.
    test.runIf(name !== 'AfterimagePass')(
      'a hook that throws or draws the same pass is an error, and the next frames are right',
      async () => {
        const { errors, worst } = await run((name, setup) => {
          const game = kit.gameWith(name, setup);
          const expected = game.picture();
          const errors = [() => JSON.parse('{'), () => game.frame(3)].map((hook) => {
            // GhostPass comes after the game's own render.
            let rendersToSkip = name === 'GhostPass' ? 1 : 0;
            game.mesh.onBeforeRender = () => rendersToSkip-- === 0 && hook();
            const error = kit.thrown(() => game.frame(3));
            game.renderer.setRenderTarget(null);
            return error?.code ?? error?.message;
          });
          return { errors, worst: kit.worstDifference(game.picture(), expected) };
        });
        expect(errors).toEqual([expect.stringMatching(/JSON/), 'reentered']);
        expect(worst).toBeLessThanOrEqual(1);
      },
    );

    test('a context lost before or during a frame throws nothing, and it draws again', async () => {
      const worst = await run(async (name, setup) => {
        const game = kit.gameWith(name, setup);
        const expected = game.picture();
        const worst = [];
        for (const during of [false, true]) {
          await kit.loseAndRestore(game.gl, (lose) => {
            if (during) game.mesh.onAfterRender = lose;
            else lose();
            [-1, 0, 1].forEach(game.frame);
            game.mesh.onAfterRender = () => {};
          });
          worst.push(kit.worstDifference(game.picture(), expected));
        }
        return worst;
      });
      expect(Math.max(...worst)).toBeLessThanOrEqual(1);
    });

    test('with every optional extension missing, what moves shows its effect and the rest is unchanged', async () => {
      // three's own composer needs half floats.
      const kept = host === 'three' ? ['EXT_color_buffer_float'] : [];
      // So does one render. Without them the default takes the sub-frames that a timed budget allows.
      if (name === 'MotionBlurPass with no options') kept.push('EXT_color_buffer_half_float');
      const hide = MISSING_EXTENSIONS.at(-1).filter((one) => !kept.includes(one));
      const { effect, beside } = await run(
        (name, setup) => {
          const game = kit.gameWith(name, setup);
          const [picture, sharp] = [game.picture(), game.sharp()];
          const bottom = (pixels) => pixels.slice(0, 4 * 128 * 16);
          return {
            effect: kit.worstDifference(picture, sharp),
            beside: kit.worstDifference(bottom(picture), bottom(sharp)),
          };
        },
        { hide },
      );
      expect(effect).toBeGreaterThan(20);
      expect(beside).toBeLessThanOrEqual(1);
    });

    test('any one allocation may fail: blur falls back, the others throw, and the next frames are right', async () => {
      const outcomes = await run((name, setup) => {
        const game = kit.gameWith(name, setup);
        // Otherwise trails have three make its buffers again, and those allocations are not ours to check.
        if (name === 'AfterimagePass') game.composers.forEach(zanzo.useFloatDepth);
        const expected = game.picture();
        return kit.failEachAllocation(game.gl, () => {
          game.pass.dispose();
          const code = kit.thrown(game.picture)?.code;
          game.renderer.setRenderTarget(null);
          const limitedBy = game.pass.stats?.limitedBy;
          return () => [code ?? limitedBy, kit.worstDifference(game.picture(game.pass.dispose()), expected) <= 1];
        });
      });
      expect(outcomes.length).toBeGreaterThan(1);
      expect(outcomes).toEqual(
        outcomes.map(() => [name.startsWith('MotionBlurPass') ? 'memory' : 'allocation-failed', true]),
      );
    });

    test('a steady frame makes nothing and never stalls; sizes may be 0, 1 or odd; dispose() frees everything', async () => {
      const result = await run((name, setup) => {
        const game = kit.gameWith(name, setup);
        const seen = kit.watch(game.gl);
        const expected = game.picture();
        game.pass.dispose();
        const threesOwn = seen.live.size;
        game.picture();
        Object.assign(seen, { made: 0, stalls: [] });
        [0, 2, 0, 2].forEach(game.frame);
        const steady = { made: seen.made, stalls: [...seen.stalls] };
        // A composer's own targets fail at size 0.
        for (const size of [setup.host === 'none' ? [0, 0] : [2, 1], [1, 1], [33, 17], [128, 72]]) {
          game.setSize(...size);
          game.picture();
        }
        const same = kit.worstDifference(game.picture(), expected) <= 1;
        game.pass.dispose();
        return { ...steady, same, leaked: seen.live.size - threesOwn };
      });
      expect(result).toEqual({ made: 0, stalls: [], same: true, leaked: 0 });
    });
  });

  test.each(PASSES)('no option of %s takes NaN, a negative or huge number, or text', async (name) => {
    expect(await inPage((name) => kit.badOptionsAccepted(kit.gameWith(name).pass), name)).toEqual([]);
  });
});
