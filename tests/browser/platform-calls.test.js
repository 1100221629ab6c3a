// Calls that are slow or fail on Metal, Direct3D or tiled GPUs, which no test can run on.
import { describe, expect, test } from 'vitest';
import { useKit } from '../support/browser.js';
import { hasBuffers, PASSES } from '../support/page/passes.js';

const inPage = useKit();

describe.each(Object.keys(PASSES).filter(hasBuffers))('%s', (name) => {
  test.each([false, true])('antialias: %s. Its shaders, stencil copies and spent buffers', async (antialias) => {
    const result = await inPage(
      (name, antialias) => {
        const { gl } = kit.board(16, 16, { antialias, stencil: true });
        const sources = kit.record(gl, 'shaderSource');
        const { render } = kit.PASSES[name](gl);
        const blits = kit.record(gl, 'blitFramebuffer');
        const spent = kit.record(gl, 'invalidateSubFramebuffer');
        let draws = 0;
        render(() => draws++);
        const times = (attachment) => spent.filter(([, list]) => list.includes(attachment)).length;
        return {
          flat: sources.some(([, source]) => /^flat /m.test(source)),
          stencilBlits: blits.filter((call) => call[8] & gl.STENCIL_BUFFER_BIT).map((call) => call.slice(0, 4).join()),
          depthSpent: times(gl.DEPTH_ATTACHMENT) >= draws,
          colorSpent: times(gl.COLOR_ATTACHMENT0) >= draws,
        };
      },
      name,
      antialias,
    );
    const readsDepth = !antialias && /in-betweens|feedback|Streaks/.test(name);
    expect(result).toEqual({
      flat: false,
      stencilBlits: antialias ? [] : result.stencilBlits.map(() => '0,0,16,16'),
      depthSpent: !readsDepth,
      // A translucent clear fades its samples where they lie.
      colorSpent: antialias && name !== 'Afterimage',
    });
  });
});

test('the chunks for games have no flat varying', async () => {
  const chunks = await inPage(() => JSON.stringify([kit.space('frag-depth').depth.glsl, zanzo.motionChunks]));
  expect(chunks).toContain('zanzoBias');
  expect(chunks).not.toMatch(/\bflat (in|out)/);
});

test.each([false, true])('a change of the count compiles nothing. In-betweens: %s', async (smears) => {
  const compiled = await inPage((smears) => {
    const { gl } = kit.board(8, 8);
    const blur = new zanzo.MotionBlur(gl, { inBetweens: smears ? new zanzo.InBetweens() : null });
    const links = kit.record(gl, 'linkProgram');
    return [1, 2, 3, 5, 8, 9, 17, 64].map((subframes) => {
      blur.subframes = subframes;
      blur.render({ time: 0, delta: 1 }, () => {});
      return links.splice(0).length > 0;
    });
  }, smears);
  expect(compiled).toEqual([true, ...Array(7).fill(false)]);
});

test('without EXT_float_blend, Ghosts gives a 32-bit float target the same picture and does not blend', async () => {
  const [withBlending, without] = await inPage(() =>
    [[], ['EXT_float_blend']].map((hide) => {
      const { gl, clear, rect, target, floatPixel } = kit.board(4, 1, { hide });
      target(gl.RGBA32F);
      clear([2, 0, 0, 1]);
      const ghosts = new zanzo.Ghosts(gl, { count: 2, spacing: 1 });
      const enabled = kit.record(gl, 'enable');
      ghosts.render({ time: 2 }, ({ time }) => rect([time === 2 ? 3 : 0, 0, 1, 1], [0, 1, 0, 1]));
      return { light: floatPixel(0, 0), blends: enabled.flat().includes(gl.BLEND) };
    }),
  );
  expect(withBlending).toEqual({ light: [0.75, 0.625, 0, 1], blends: true });
  expect(without).toEqual({ light: withBlending.light, blends: false });
});
