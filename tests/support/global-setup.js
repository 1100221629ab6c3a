import { rm } from 'node:fs/promises';
import path from 'node:path';
import { launchBrowser } from '../../scripts/launch-browser.js';
import { findMoreRenderers } from '../../scripts/more-renderers.js';
import { serveBuilt } from './static-site.js';

export default async function setup({ provide }) {
  await rm('test-output', { recursive: true, force: true });
  provide('moreRenderers', findMoreRenderers());
  const browser = await launchBrowser('swiftshader');
  provide('swiftshader', browser.wsEndpoint());

  const sites = [];
  for (const [name, root] of Object.entries({ kit: 'tests/support/page', demo: 'demo' })) {
    const site = await serveBuilt(root, path.resolve('test-output/sites', name));
    provide(name, site.url);
    sites.push(site);
  }
  return () => Promise.all([browser, ...sites].map((running) => running.close()));
}
