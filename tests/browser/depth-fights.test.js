import { expect, test } from 'vitest';
import { fightDistance } from '../../src/index.ts';
import { onRenderers } from '../support/browser.js';

onRenderers(['llvmpipe', 'firefox'], (inPage, renderer) => {
  /** The share of wrong pixels from two places 1 mm apart, and the mode that the browser gave. */
  const trial = (subject, setup, gap) =>
    inPage(
      (trial) => {
        const lab = new kit.DepthLab(kit.board(1280, 720).gl);
        const wrong = [0, 0.001].map((offset) => kit.wrongShare(lab.measure({ ...trial, offset })));
        return { wrong: Math.max(...wrong), mode: lab.modeOf(trial) };
      },
      { subject, setup, gap, near: 0.1 },
    );

  test('the control: standard depth loses most of the floor and of the road', async () => {
    expect((await trial('floor', '24-bit', 0.00001)).wrong).toBeGreaterThan(0.5);
    expect((await trial('road', '24-bit', 0)).wrong).toBeGreaterThan(0.5);
  });

  test('the fragment-depth mode keeps floors 0.00001 m apart', async () => {
    expect((await trial('floor', 'ReversedZ, frag-depth', 0.00001)).wrong).toBeLessThanOrEqual(0.01);
  });

  test.each(['standard', 'clip-control', 'frag-depth'])(
    'withBias(1) keeps the road markings in mode %s',
    async (mode) => {
      expect((await trial('road', `withBias, ${mode}`, 0)).wrong).toBeLessThanOrEqual(0.001);
    },
  );

  test.runIf(renderer === 'firefox')('mode follows whether the browser has clip control', async () => {
    const { has, modes } = await inPage(() => {
      const { gl } = kit.board(1, 1);
      const modes = [{}, { fallback: 'frag-depth' }].map((options) => new zanzo.ReversedZ(gl, options).mode);
      return { has: gl.getSupportedExtensions().includes('EXT_clip_control'), modes };
    });
    expect(modes).toEqual(has ? ['clip-control', 'clip-control'] : ['standard', 'frag-depth']);
  });

  if (renderer !== 'llvmpipe') return;

  test('ReversedZ keeps floors 0.00001 m apart', async () => {
    const { wrong, mode } = await trial('floor', 'ReversedZ', 0.00001);
    expect(mode).toBe('clip-control');
    expect(wrong).toBeLessThanOrEqual(0.005);
  });

  test.each(['32F alone', 'reversed, 24-bit'])('half a cure is none: %s', async (setup) => {
    expect((await trial('floor', setup, 0.00001)).wrong).toBeGreaterThan(0.5);
  });

  test.each([0.00005, 0.0001, 0.0005])(
    'fightDistance is within a factor of 2 of the pixels, for a gap of %f',
    async (gap) => {
      const measured = await inPage((gap) => {
        const lab = new kit.DepthLab(kit.board(640, 360).gl);
        return kit.measuredOnset(kit.measureAveraged(lab, { subject: 'floor', setup: '24-bit', gap, near: 0.1 }));
      }, gap);
      const ratio = measured / fightDistance({ near: 0.1, far: 1000, gap, cameraHeight: 3 });
      expect(ratio).toBeGreaterThan(0.5);
      expect(ratio).toBeLessThan(2);
    },
  );
});
