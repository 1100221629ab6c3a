import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { PNG } from 'pngjs';
import { expect, onTestFinished, test } from 'vitest';
import { matchGolden } from '../support/golden.js';

function grey(level) {
  const image = new PNG({ width: 8, height: 8 });
  image.data.fill(Buffer.from([level, level, level, 255]));
  return PNG.sync.write(image);
}

test('a golden image is made by the switch, and a changed picture fails with a report', async () => {
  const goldens = await mkdtemp(path.join(tmpdir(), 'zanzo-golden-'));
  onTestFinished(() => rm(goldens, { recursive: true }));
  const options = { goldens, report: path.join(goldens, 'report'), update: false };

  await expect(matchGolden('grey', grey(100), options)).rejects.toThrow(/UPDATE_GOLDENS=1/);
  await matchGolden('grey', grey(100), { ...options, update: true });
  await matchGolden('grey', grey(101), options);
  await expect(matchGolden('grey', grey(112), options)).rejects.toThrow(/64 pixels differ/);
  expect(await readdir(options.report)).toEqual(['grey.actual.png', 'grey.difference.png', 'grey.expected.png']);
});
