import puppeteer from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, expect, inject } from 'vitest';

/** A page for one test file. Any uncaught error or WebGL complaint in it fails the test that caused it. */
export function usePage(renderer = 'swiftshader') {
  const session = {};
  const complaints = [];
  let browser;
  let context;
  beforeAll(async () => {
    browser = await puppeteer.connect({ browserWSEndpoint: inject(renderer) });
    // A window of its own: a tab behind another file's tab would get no animation frames.
    context = await browser.createBrowserContext();
    session.page = await context.newPage();
    session.page.on('pageerror', (error) => complaints.push(error.message));
    session.page.on('console', (message) => {
      if (/INVALID_|GL_OUT_OF_MEMORY/.test(message.text())) complaints.push(message.text());
    });
  });
  afterEach(() => expect([...new Set(complaints.splice(0))]).toEqual([]));
  afterAll(async () => {
    await context.close();
    await browser.disconnect();
  });
  return session;
}

/** Returns `inPage(fn, ...args)`, which runs `fn` in a page that has the globals `zanzo` and `kit`. */
export function useKit(renderer) {
  const session = usePage(renderer);
  beforeAll(() => session.page.goto(inject('kit')));
  afterEach(async () => expect(await session.page.evaluate(() => kit.closeContexts()), 'GL errors').toEqual([]));
  return (fn, ...args) => session.page.evaluate(fn, ...args);
}
