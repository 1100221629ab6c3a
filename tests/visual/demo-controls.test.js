import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { usePage } from '../support/browser.js';
import { openDemo, screenshotScene } from '../support/demo.js';
import { triangleGlb } from '../support/glb.js';
import { worstDifference } from '../support/reference.js';

const tab = usePage();
const DESKTOP = { width: 720, height: 560 };

const text = (selector) => tab.page.$eval(selector, (element) => element.textContent);
const settled = () =>
  tab.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
const query = async () => Object.fromEntries(new URL(await tab.page.evaluate(() => location.href)).searchParams);

async function picture() {
  await settled();
  return PNG.sync.read(await screenshotScene(tab.page)).data;
}

test('the controls change the picture and the URL, and the URL brings the picture back', async () => {
  const { page } = tab;
  await openDemo(page, 'subframes=2', DESKTOP);
  expect(await text('#frame-time')).toMatch(/\d ms a frame/);

  await page.click('[data-control=paused] input');
  let shown = await picture();
  expect(worstDifference(await picture(), shown)).toBe(0);

  const actions = {
    preset: () => page.click('[data-side=left] .presets ::-p-text(6)'),
    speed: async () => {
      await page.locator('[data-control=speed] input').fill('3');
      await page.keyboard.press('Enter');
    },
    step: () => page.click('[data-control=step] button'),
    shutter: async () => {
      await page.locator('[data-side=left] [data-control=shutter] input').fill('1');
      await page.keyboard.press('Enter');
    },
    format: () => page.select('[data-side=left] [data-control=format] select', 'rgb565'),
    accumulation: () => page.select('[data-side=left] [data-control=accumulation] select', 'additive'),
    wipe: () => page.select('[data-control=view] select', 'wipe'),
    drag: async () => {
      await page.mouse.move(360, 400);
      await page.mouse.down();
      await page.mouse.move(180, 400);
      await page.mouse.up();
    },
  };
  for (const [name, action] of Object.entries(actions)) {
    await action();
    const next = await picture();
    expect(worstDifference(next, shown), name).toBeGreaterThan(4);
    shown = next;
  }
  expect(await text('#status')).toMatch(/^sub-frames: 6.*sub-frames: 1.*PSNR \d\d\.\d dB/);
  const expected = {
    subframes: '6',
    speed: '3',
    shutter: '1',
    format: 'rgb565',
    accumulation: 'additive',
    view: 'wipe',
    split: '0.25',
  };
  expect(await query()).toEqual({ ...expected, paused: 'true', time: expect.any(String) });

  await openDemo(page, new URLSearchParams(await query()), DESKTOP);
  expect(worstDifference(await picture(), shown)).toBe(0);
});

test('the difference of equal settings is black', async () => {
  await openDemo(tab.page, 'paused=true&view=difference&subframes=4&right.subframes=4');
  expect(new Set(await picture())).toEqual(new Set([0, 255]));
  await openDemo(tab.page, 'paused=true&view=difference&subframes=4');
  expect(new Set(await picture()).size).toBeGreaterThan(10);
});

test('bad values in the URL are named as text, and the rest applies', async () => {
  await openDemo(tab.page, 'paused=true&subframes=4&shutter=9&scene=constructor&format=<img src=x>');
  expect(await text('#notice')).toBe('Not understood in this link: shutter=9, scene=constructor, format=<img src=x>');
  expect(await tab.page.$('img')).toBeNull();
  expect(await text('#status')).toMatch(/^sub-frames: 4/);
});

test('a dropped model is shown, and a file that cannot be read is named with the reason', async () => {
  const { page } = tab;
  await openDemo(page, 'scene=three&paused=true&shutter=0');
  const before = await picture();
  const drop = (name, bytes) =>
    page.evaluate(
      (name, bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        dispatchEvent(new DragEvent('drop', { dataTransfer }));
      },
      name,
      [...bytes],
    );
  const notice = () => expect.poll(() => text('#notice'), { timeout: 20_000 });

  await drop('<b>notes.glb', Buffer.from('not a model'));
  await notice().toMatch(/^<b>notes\.glb could not be read: it is not a glTF file/);
  await drop('cut.glb', triangleGlb().subarray(0, 60));
  await notice().toMatch(/^cut\.glb could not be read: it is cut short/);
  expect(worstDifference(await picture(), before)).toBe(0);

  await drop('triangle.glb', triangleGlb());
  await notice().toBe('');
  await expect.poll(async () => worstDifference(await picture(), before), { timeout: 20_000 }).toBeGreaterThan(50);
});

test('at phone size the controls fit the screen and start folded away', async () => {
  await openDemo(tab.page, 'paused=true&subframes=2', { width: 360, height: 640, isMobile: true, hasTouch: true });
  const panel = await tab.page.$('#panel');
  const folded = await panel.boundingBox();
  expect(folded).toMatchObject({ x: 0, width: 360 });
  expect(folded.height).toBeLessThan(50);
  await panel.tap();
  await expect.poll(async () => (await panel.boundingBox()).y, { timeout: 10_000 }).toBe(320);
});
