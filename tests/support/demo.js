import { PNG } from 'pngjs';
import { beforeAll, inject, vi } from 'vitest';
import { usePage } from './browser.js';

const SMALL = { width: 520, height: 340 };

/** Runs in the page. Its frames get the time of a clock that only the test moves. */
function stopTheClock() {
  const request = requestAnimationFrame.bind(window);
  window.clock = 0;
  window.requestAnimationFrame = (callback) => request(() => callback(window.clock));
}

/** The demo as its user works it. No wait has a limit but the test's own, so a busy machine is only slow. */
export function useDemo(renderer) {
  vi.setConfig({ testTimeout: 600_000, hookTimeout: 600_000 });
  const tab = usePage(renderer);
  beforeAll(async () => {
    tab.page.setDefaultTimeout(0);
    await tab.page.evaluateOnNewDocument(stopTheClock);
  });

  const demo = {
    get page() {
      return tab.page;
    },
    async open(query, viewport = SMALL) {
      // A change of size would redraw the page that is about to be left.
      await tab.page.goto('about:blank');
      await tab.page.setViewport(viewport);
      await tab.page.goto(`${inject('demo')}?${query}`);
      await demo.started();
    },
    started: () => tab.page.waitForSelector('body[data-updates]'),
    /** Lets frames pass, on a display of that many hertz. */
    run: (frames, hertz = 60) =>
      tab.page.evaluate(
        async (frames, hertz) => {
          for (let frame = 0; frame < frames; frame++) {
            window.clock += 1000 / hertz;
            await new Promise(requestAnimationFrame);
          }
        },
        frames,
        hertz,
      ),
    /** Lets the page catch up, with no time passing. */
    settle: () => demo.run(1, Infinity),
    async click(selector) {
      await tab.page.click(selector);
      await demo.settle();
    },
    choose: (comparison) => demo.click(`#comparisons ::-p-text("${comparison}")`),
    async openControls() {
      await tab.page.addStyleTag({ content: '.lil-children { transition-duration: 1ms !important }' });
      await tab.page.click('.lil-root > .lil-title');
      await tab.page.waitForSelector('.lil-root:not(.lil-closed, .lil-transition)');
    },
    /** Sets a list or a number of the open controls. Those of the right side come first. */
    async set(name, value) {
      const field = await tab.page.$(`[data-control=${name}] :is(select, input)`);
      if (typeof value === 'string') await field.select(value);
      else {
        await field.click({ count: 3 });
        await field.type(`${value}\n`);
      }
      await demo.settle();
    },
    text: (selector) => tab.page.$eval(selector, (element) => element.textContent),
    labels: () => tab.page.$$eval('#labels b', (all) => all.map((label) => label.textContent)),
    visible: (selector) =>
      tab.page.$$eval(selector, (all) => all.filter((one) => one.checkVisibility()).map((one) => one.textContent)),
    query: async () => Object.fromEntries(new URL(await tab.page.evaluate(() => location.href)).searchParams),
    /** The pixels of a side's canvas, or of the one in `#difference`. */
    async pixels(side = 'right') {
      const selector = side === 'difference' ? '#difference canvas' : `canvas.${side}`;
      const url = await tab.page.$eval(selector, (canvas) => canvas.toDataURL());
      return PNG.sync.read(Buffer.from(url.split(',')[1], 'base64')).data;
    },
    /** The stage as a PNG, without its labels, which depend on the machine's fonts. */
    async screenshot() {
      await tab.page.addStyleTag({ content: '.label { display: none }' });
      return Buffer.from(await (await tab.page.$('#stage')).screenshot());
    },
  };
  return demo;
}
