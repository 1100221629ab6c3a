import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import pixelmatch from 'pixelmatch';
import { PNG } from 'pngjs';

/** Chrome versions differ in a few edge pixels. */
const TOLERATED_SHARE = 0.001;

/** Compares a PNG with its golden image, and on failure leaves expected, actual and difference in `report`. */
export async function matchGolden(
  name,
  png,
  { goldens = 'tests/visual/golden', report = 'test-output/visual', update = process.env.UPDATE_GOLDENS === '1' } = {},
) {
  const file = `${goldens}/${name}.png`;
  if (update) return writeFile(file, png);
  if (!existsSync(file)) throw new Error(`${file} is missing. Make it with UPDATE_GOLDENS=1, and look at it.`);

  const [expected, actual] = [await readFile(file), png].map((bytes) => PNG.sync.read(bytes));
  const { width, height } = expected;
  const difference = new PNG({ width, height });
  const sameSize = actual.width === width && actual.height === height;
  const options = { threshold: 0.02, includeAA: true };
  const changed = sameSize ? pixelmatch(expected.data, actual.data, difference.data, width, height, options) : Infinity;
  if (changed <= TOLERATED_SHARE * width * height) return;

  await mkdir(report, { recursive: true });
  for (const [kind, image] of Object.entries({ expected, actual, difference })) {
    await writeFile(`${report}/${name}.${kind}.png`, PNG.sync.write(image));
  }
  throw new Error(
    `${name}: ${sameSize ? `${changed} pixels differ` : 'the size differs'}. See ${report}/${name}.*.png.`,
  );
}
