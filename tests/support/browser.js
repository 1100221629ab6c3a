import path from 'node:path';
import puppeteer from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, describe, expect, inject } from 'vitest';
import { launchBrowser } from '../../scripts/launch-browser.js';
import { launchFirefox } from '../../scripts/more-renderers.js';
import { serveBuilt } from './static-site.js';

async function open(renderer) {
  if (renderer === 'swiftshader') {
    const browser = await puppeteer.connect({ browserWSEndpoint: inject('swiftshader') });
    // A window of its own: a tab behind another file's tab would get no animation frames.
    const context = await browser.createBrowserContext();
    return { page: await context.newPage(), close: () => context.close().then(() => browser.disconnect()) };
  }
  const browser = await (renderer === 'firefox' ? launchFirefox() : launchBrowser(renderer));
  return { page: await browser.newPage(), close: () => browser.close() };
}

/** A page for the tests around the call. Any uncaught error or WebGL complaint in it fails the test that caused it. */
export function usePage(renderer = 'swiftshader') {
  const tab = {};
  const complaints = [];
  beforeAll(async () => {
    Object.assign(tab, await open(renderer));
    tab.page.on('pageerror', (error) => complaints.push(error.message));
    tab.page.on('console', (message) => {
      if (/INVALID_|GL_OUT_OF_MEMORY|Shader Error/.test(message.text())) complaints.push(message.text());
    });
  });
  afterEach(() => expect([...new Set(complaints.splice(0))]).toEqual([]));
  afterAll(() => tab.close?.());
  return tab;
}

/** Returns `inPage(fn, ...args)`, which runs `fn` in a page that has the globals `zanzo` and `kit`. */
export function useKit(renderer = process.env.RENDERER ?? 'swiftshader', site = 'kit') {
  const tab = usePage(renderer);
  beforeAll(() => tab.page.goto(inject(site)));
  afterEach(async () => expect(await tab.page.evaluate(() => kit.closeContexts()), 'GL errors').toEqual([]));
  return (fn, ...args) => tab.page.evaluate(fn, ...args);
}

/** Like `usePage`, on a page that only this file needs, which is built from the folder `root`. */
export function useOwnPage(root, alias) {
  const tab = usePage();
  let site;
  beforeAll(async () => {
    site = await serveBuilt(root, path.resolve('test-output/sites', crypto.randomUUID()), undefined, alias);
    await tab.page.goto((tab.url = site.url));
  });
  afterAll(() => site?.close());
  return tab;
}

/** Defines the same tests for each of the renderers, skipped where one is not installed. */
export function onRenderers(renderers, defineTests) {
  for (const renderer of renderers) {
    const installed = renderer === 'swiftshader' || inject('moreRenderers').includes(renderer);
    describe.runIf(installed)(renderer, () => defineTests(useKit(renderer), renderer));
  }
}
