import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { findBrowser } from '../../scripts/find-browser.js';

const refuses = (why) => () => Promise.reject(new Error(why));
let folder;

beforeEach(async () => {
  folder = await mkdtemp(path.join(tmpdir(), 'zanzo-path-'));
  vi.stubEnv('PATH', folder);
  vi.stubEnv('CHROME_PATH', '');
});
afterEach(async () => {
  vi.unstubAllEnvs();
  await rm(folder, { recursive: true });
});

test.skipIf(process.platform === 'win32')('the setting wins over PATH, and PATH over installing', async () => {
  const chromium = path.join(folder, 'chromium');
  await writeFile(chromium, '', { mode: 0o755 });
  expect(await findBrowser([refuses('installed needlessly')])).toBe(chromium);
  vi.stubEnv('CHROME_PATH', process.execPath);
  expect(await findBrowser([])).toBe(process.execPath);
});

test('a setting that names nothing is an error, not a reason to look elsewhere', async () => {
  vi.stubEnv('CHROME_PATH', path.join(folder, 'missing'));
  await expect(findBrowser([() => 'other'])).rejects.toThrow(/CHROME_PATH is ".*missing"/);
});

test('installers are tried in turn, and then the message says what to install', async () => {
  expect(await findBrowser([refuses('no apt'), () => 'downloaded'])).toBe('downloaded');
  await expect(findBrowser([refuses('offline')])).rejects.toThrow(/apt-get install chromium.*CHROME_PATH.*offline/s);
});
