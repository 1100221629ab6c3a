// Builds the benchmark page and prints its log. Usage: npm run bench -- [--suites a,b] [--shots a,b] [--setups a,b] [--scale 0.25]
import { parseArgs } from 'node:util';
import { build, preview } from 'vite';
import { launchBrowser } from './launch-browser.js';

const NAMES = ['suites', 'shots', 'setups', 'scenes', 'options', 'peer', 'rounds', 'scale'];
const { values } = parseArgs({ options: Object.fromEntries(NAMES.map((name) => [name, { type: 'string' }])) });
const config = { root: 'bench', configFile: 'vite.config.js', logLevel: 'warn' };

await build(config);
const browser = await launchBrowser('gpu');
const server = await preview(config);
try {
  const page = await browser.newPage();
  await new Promise((resolve, reject) => {
    page.on('pageerror', reject).on('error', reject);
    page.on('console', (message) => {
      if (message.type() === 'log') console.log(message.text());
      if (message.text() === 'DONE') resolve();
    });
    page.goto(`${server.resolvedUrls.local[0]}?${new URLSearchParams(values)}`, { timeout: 0 }).catch(reject);
  });
} finally {
  await browser.close();
  await server.close();
}
