import { rm } from 'node:fs/promises';
import path from 'node:path';
import { launchBrowser } from '../../scripts/launch-browser.js';
import { serveBuilt, threeAlias } from './static-site.js';

const SITES = {
  kit: ['tests/support/page'],
  demo: ['demo'],
  newestThree: ['tests/support/three-page'],
  oldestThree: ['tests/support/three-page', threeAlias(170)],
  pmndrsThree: ['tests/support/three-page', threeAlias(187)],
};

export default async function setup({ provide }) {
  await rm('test-output', { recursive: true, force: true });
  const browser = await launchBrowser('swiftshader');
  provide('swiftshader', browser.wsEndpoint());

  const sites = [];
  for (const [name, [root, alias]] of Object.entries(SITES)) {
    const site = await serveBuilt(root, path.resolve('test-output/sites', name), undefined, alias);
    provide(name, site.url);
    sites.push(site);
  }
  return () => Promise.all([browser, ...sites].map((running) => running.close()));
}
