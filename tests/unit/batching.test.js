import { expect, test } from 'vitest';
import { Encoding } from '../../src/gl/output/encoding.ts';
import { FORMATS } from '../../src/gl/formats.ts';
import { Batching } from '../../src/stages/accumulate/batching.ts';
import { range } from '../support/reference.js';

function megabytesAt1080p(subframes, options) {
  const plan = new Batching();
  const settings = { accumulation: 'batched', format: 'auto', input: 'display', output: 'same', ...options };
  const canvas = { format: 'rgba8', alpha: 'premultiplied', unclamped: false };
  const capabilities = { rendersFloat: true, rendersHalfFloat: true };
  const encoding = new Encoding();
  encoding.update(settings, canvas, capabilities);
  plan.update(settings, subframes, encoding, capabilities);
  const depth = 4;
  const perPixel = plan.layers * FORMATS[plan.layerFormat].bytes + plan.sums * FORMATS[plan.sumFormat].bytes + depth;
  return (perPixel * 1920 * 1080) / 1e6;
}

test.each([{}, { input: 'hdr' }, { format: 'rgba32f' }, { accumulation: 'average' }])(
  'no count needs over 128 MB at 1080p with %j',
  (options) => {
    expect(Math.max(...range(1024, (index) => megabytesAt1080p(index + 1, options)))).toBeLessThanOrEqual(128);
  },
);

test('small counts need little', () => {
  expect([1, 2, 4].map((count) => Math.round(megabytesAt1080p(count)))).toEqual([17, 25, 41]);
});
