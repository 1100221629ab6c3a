import { expect, test } from 'vitest';
import { FORMATS } from '../../src/gl/formats.ts';
import { batchingFor } from '../../src/stages/accumulate/batching.ts';
import { range } from '../support/reference.js';

function megabytesAt1080p(subframes, options) {
  const sceneFormat = options?.input === 'hdr' ? 'rgba16f' : 'rgba8';
  const settings = { accumulation: 'batched', format: 'auto', ...options };
  const { size, sumFormat } = batchingFor(settings, subframes, sceneFormat, {
    rendersFloat: true,
    rendersHalfFloat: true,
  });
  const sums = Math.min(Math.ceil(subframes / size) - (settings.format === 'auto' ? 1 : 0), 2);
  const depth = 4;
  const perPixel = size * FORMATS[sceneFormat].bytes + sums * FORMATS[sumFormat].bytes + depth;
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
