import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { useKit } from '../support/browser.js';

const PASSES = ['MotionBlurPass', 'AfterimagePass', 'GhostPass'];

describe("pmndrs's composer", () => {
  const inPage = useKit(undefined, 'pmndrsThree');

  test('is tested with the newest three that it supports', async () => {
    const { three } = JSON.parse(readFileSync('node_modules/postprocessing/package.json', 'utf8')).peerDependencies;
    expect(three).toContain(`< 0.${Number(await inPage(() => kit.THREE.REVISION)) + 1}.0`);
  });

  test('calls no method that a pass lacks', async () => {
    const { called, lacking } = await inPage((names) => {
      const calls = `${kit.pmndrs.EffectComposer}`.matchAll(/\b(?:pass|existingPass)\.(\w+)\(/g);
      const called = [...new Set([...calls].map(([, method]) => method))].sort();
      return { called, lacking: names.flatMap((name) => called.filter((method) => !zanzo[name].prototype[method])) };
    }, PASSES);
    expect(called).toEqual(['dispose', 'getDepthTexture', 'initialize', 'render', 'setDepthTexture', 'setSize']);
    expect(lacking).toEqual([]);
  });

  test.each([...PASSES, 'MotionBlurPass with no options'])(
    'takes %s out and in again beside a pass that needs depth, and disposes of it',
    async (name) => {
      const { worst, effect, left } = await inPage((name) => {
        const game = kit.gameWith(name, { host: 'pmndrs' });
        const { pass, composers, picture } = game;
        const [composer] = composers;
        const seen = kit.watch(game.gl);
        const expected = picture();
        const needsDepth = Object.assign(new kit.pmndrs.LambdaPass(() => {}), { needsDepthTexture: true });
        const index = composer.passes.indexOf(pass);
        const worst = [
          () => composer.addPass(needsDepth, 0),
          () => composer.removePass(needsDepth),
          () => {
            composer.addPass(needsDepth, 0);
            composer.removePass(pass);
            composer.removePass(needsDepth);
            composer.addPass(pass, index);
          },
          () => {
            const passes = [...composer.passes];
            composer.removeAllPasses();
            for (const each of passes) composer.addPass(each);
          },
        ].map((change) => kit.worstDifference(picture(change()), expected));
        const effect = kit.worstDifference(game.sharp(), expected);
        for (const each of composers) each.dispose();
        const ours = [...seen.live].filter((one) => one instanceof WebGLFramebuffer || one instanceof WebGLTexture);
        return { worst, effect, left: ours.length };
      }, name);
      expect(effect).toBeGreaterThan(20);
      expect(Math.max(...worst)).toBeLessThanOrEqual(1);
      expect(left).toBe(0);
    },
  );
});

describe('what a pass cannot use', () => {
  const inPage = useKit(undefined, 'oldestThree');

  test('is refused by name when it is first used, with the versions that work', async () => {
    const errors = await inPage(() => {
      const { canvas, gl, renderer } = kit.game();
      const draw = (renderer) => kit.thrown(() => new zanzo.AfterimagePass().draw(renderer));
      const reversed = new kit.THREE.WebGLRenderer({ canvas, context: gl, reverseDepthBuffer: true });
      // As it is before 0.170.
      delete renderer.state.buffers.depth.getReversed;
      return [draw(renderer), draw(reversed), draw({ isWebGPURenderer: true })].map(({ message }) => message);
    });
    expect(errors).toEqual([
      expect.stringMatching(/getReversed. Use three 0.170 to/),
      expect.stringMatching(/reversed depth buffer needs. Use three 0.180 to/),
      expect.stringMatching(/WebGPURenderer is not supported/),
    ]);
  });
});
