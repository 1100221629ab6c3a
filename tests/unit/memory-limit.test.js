import { expect, test } from 'vitest';
import { FORMATS } from '../../src/gl/formats.ts';
import { MemoryLimit } from '../../src/plan/memory-limit.ts';
import { METHODS } from '../../src/plan/methods.ts';
import { batchingFor } from '../../src/stages/accumulate/batching.ts';
import { range } from '../support/reference.js';

const SIZES = { '720p': 1280 * 720, '1080p': 1920 * 1080, '4K': 3840 * 2160, '8K': 7680 * 4320 };
const SETTINGS = { accumulation: 'batched', format: 'auto' };
const GPU = { rendersFloat: true, rendersHalfFloat: true };

test.each(Object.keys(SIZES).flatMap((size) => ['rgba8', 'rgba16f'].map((format) => [size, format])))(
  "at %s in %s, no frame that 'auto' allows adds over 128 MB to the cheapest",
  (size, format) => {
    const limit = new MemoryLimit();
    const { methods, mostDraws } = limit.fit(Object.keys(METHODS), SIZES[size], {
      bytes: FORMATS[format].bytes,
      samples: 0,
    });
    const image = FORMATS[format].bytes;
    for (const method of methods) {
      for (const count of range(Math.min(mostDraws, 64), (index) => index + 1)) {
        const { size: batch, sumFormat } = batchingFor(SETTINGS, count, format, GPU, limit.roomFor(method));
        const sums = Math.min(Math.ceil(count / batch) - 1, 2) * FORMATS[sumFormat].bytes;
        const added = (count > 1 ? batch * image : 0) + sums + (METHODS[method].layered ? image + 4 : 0);
        expect(added * SIZES[size], `${method} × ${count}`).toBeLessThanOrEqual(128e6);
      }
    }
    expect(methods[0]).toBe('smear');
    if (SIZES[size] <= SIZES['1080p'])
      expect([methods.length, mostDraws]).toEqual([Object.keys(METHODS).length, Infinity]);
  },
);

test('what the GPU refused is tried again later', () => {
  const limit = new MemoryLimit();
  const mostDraws = () => limit.fit(['smear'], 1e6, { bytes: 4, samples: 0 }).mostDraws;
  limit.lower({ method: 'smear', count: 4 });
  expect([mostDraws(), range(700, mostDraws).at(-1)]).toEqual([1, Infinity]);
});
