import { expect, test } from 'vitest';
import { CATALOGUE } from '../../demo/scenes/catalogue.ts';
import { psnr } from '../../demo/world/pixels.ts';
import { useDemo } from '../support/demo.js';
import { worstDifference } from '../support/reference.js';

const demo = useDemo();
const PHONE = { width: 375, height: 667, isMobile: true, hasTouch: true };

test('it opens on the cube with blur off and on, as blurred at 144 Hz as at 60, and loads no engine', async () => {
  const likeness = [];
  for (const [frames, hertz] of [
    [5, 60],
    [12, 144],
  ]) {
    await demo.open('');
    await demo.run(frames, hertz);
    likeness.push(psnr(await demo.pixels('left'), await demo.pixels('right')));
    expect(await demo.text('#frame-time')).toBe(`${(1000 / hertz).toFixed(1)} ms a frame`);
  }
  expect(likeness[0]).toBeLessThan(23);
  expect(likeness[1]).toBeCloseTo(likeness[0], 1);
  expect(await demo.labels()).toEqual(['Motion blur off', 'Motion blur on']);
  expect(await demo.text('header p')).toMatch(/^Motion blur/);
  const loaded = await demo.page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  expect(loaded.filter((name) => /(three|r3f|pixi|engine)[^/]*\.js$/.test(name))).toEqual([]);
});

test('the controls change the picture, the labels and the URL, and the URL brings the picture back', async () => {
  const { page } = demo;
  await demo.open('subframes=2');
  await demo.run(1);
  await demo.click('#pause');
  await demo.openControls();
  const actions = {
    preset: () => demo.click('.right .presets ::-p-text(6)'),
    speed: () => demo.set('speed', 3),
    step: () => demo.click('#step'),
    exposure: () => demo.set('exposure', 10),
    format: () => demo.set('format', 'rgb565'),
    accumulation: () => demo.set('accumulation', 'additive'),
  };
  for (const [name, action] of Object.entries(actions)) {
    const before = await demo.pixels();
    await action();
    expect(worstDifference(await demo.pixels(), before), name).toBeGreaterThan(4);
  }

  await demo.set('view', 'wipe');
  const { x, y, width } = await (await page.$('#stage')).boundingBox();
  await page.mouse.move(x + width / 2, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + width / 4, y + 20);
  await page.mouse.up();
  await demo.settle();
  expect(await demo.labels()).toEqual([
    'exposure: 0 ms, subframes: 16, accumulation: batched, format: auto',
    'exposure: 10 ms, subframes: 6, accumulation: additive, format: rgb565',
  ]);
  expect(await demo.visible('figcaption')).toEqual(['Loupe: difference × 8']);
  const measured = psnr(await demo.pixels('left'), await demo.pixels('right'));
  expect(await demo.text('#psnr')).toBe(`PSNR ${measured.toFixed(1)} dB: higher is more alike`);

  const query = await demo.query();
  expect(query).toEqual({
    ...{ subframes: '6', speed: '3', exposure: '10', format: 'rgb565', accumulation: 'additive' },
    ...{ view: 'wipe', split: expect.stringMatching(/^0\.2[45]/), paused: 'true', time: expect.any(String) },
  });
  const shown = await demo.screenshot();
  await demo.open(new URLSearchParams(query));
  expect((await demo.screenshot()).equals(shown)).toBe(true);
});

test('the difference of equal settings is black', async () => {
  await demo.open('paused=true&view=difference&exposure=0');
  expect(new Set(await demo.pixels('difference'))).toEqual(new Set([0, 255]));
  expect(await demo.text('#psnr')).toBe('The sides are identical');
  await demo.choose('Blur off and on');
  expect(new Set(await demo.pixels('difference')).size).toBeGreaterThan(10);
});

test('the chooser has every scene in its group with a picture, and Back returns to the link as it was', async () => {
  const { page } = demo;
  await demo.open('paused=true&subframes=4');
  const before = await demo.pixels();
  await demo.click('header button');
  expect(await demo.visible('nav h2')).toEqual(['Motion blur', 'Trails', 'Depth', 'Engines']);
  const widths = await page.$$eval('nav img', (all) =>
    Promise.all(
      all.map((image) =>
        Object.assign(image, { loading: 'eager' })
          .decode()
          .then(() => image.naturalWidth),
      ),
    ),
  );
  expect(widths).toEqual(Object.keys(CATALOGUE).map(() => 400));

  await Promise.all([page.waitForNavigation(), page.click('nav [href$=stars]')]);
  await demo.started();
  expect([await demo.text('article h2'), await demo.query()]).toEqual(['Star streaks', { scene: 'stars' }]);

  await page.goBack();
  await demo.started();
  await demo.settle();
  expect(await demo.query()).toEqual({ paused: 'true', subframes: '4' });
  expect(await demo.text('article h2')).toBe('Spinning cube');
  expect(await demo.text('nav [aria-current] b')).toBe('Spinning cube');
  expect(await demo.text('.label.right small')).toBe('4 draws a frame');
  expect(await demo.text('#notice')).toBe('');
  expect(worstDifference(await demo.pixels(), before)).toBe(0);
});

test('bad values in a link are named as text until dismissed, and names of others are let be', async () => {
  await demo.open('fbclid=x&utm_source=y&paused=true&subframes=4&exposure=999&scene=constructor&format=<img src=x>');
  expect(await demo.visible('#notice')).toEqual([
    'Not understood in this link: scene=constructor, exposure=999, format=<img src=x>',
  ]);
  expect(await demo.page.$('#notice img')).toBeNull();
  expect(await demo.text('.label.right small')).toBe('4 draws a frame');
  await demo.click('#notice button');
  expect(await demo.visible('#notice')).toEqual([]);
});

test.each([
  ['game', PHONE],
  ['z-fighting', { width: 800, height: 500 }],
])('with the controls open, nothing covers %s in %j, and no text lies on the picture', async (scene, viewport) => {
  await demo.open(`scene=${scene}&paused=true&view=side-by-side&speed=bad`, viewport);
  const stage = await demo.page.$('#stage');
  const before = await stage.boundingBox();
  await demo.openControls();
  expect(await stage.boundingBox()).toEqual(before);
  expect(before.width * before.height).toBeGreaterThan(0.35 * viewport.width * viewport.height);

  const faults = await stage.evaluate((stage) => {
    const picture = stage.getBoundingClientRect();
    const parts = [...document.querySelectorAll('header, #labels, footer, article, #notice, .lil-root')];
    return parts.flatMap((part) => {
      const { left, right, top, bottom } = part.getBoundingClientRect();
      const width = Math.min(right, picture.right) - Math.max(left, picture.left);
      const height = Math.min(bottom, picture.bottom) - Math.max(top, picture.top);
      const isOutside = right > innerWidth + 0.5 || bottom > innerHeight + 0.5;
      return (width > 0.5 && height > 0.5) || isOutside ? [part.cloneNode().outerHTML] : [];
    });
  });
  expect(faults).toEqual([]);
  expect(await demo.page.$('article :is(#caption, #plots .uplot)')).not.toBeNull();
});

test('a wheel or a swipe that starts on a slider scrolls the controls, and a drag along it sets it', async () => {
  const { page } = demo;
  await demo.open('paused=true&subframes=2', PHONE);
  await demo.openControls();
  const list = await page.$('.lil-root > .lil-children');
  const { x, y, width, height } = await (await page.$('[data-control=speed] .lil-slider')).boundingBox();
  const from = [x + width / 2, y + height / 2];
  const swipe = async (right, down) => {
    const finger = await page.touchscreen.touchStart(...from);
    for (const share of [0.5, 1]) await finger.move(from[0] + share * right, from[1] + share * down);
    await finger.end();
  };
  const speed = () => page.$eval('[data-control=speed] input', (input) => Number(input.value));

  await swipe(50, 0);
  const dragged = await speed();
  expect(dragged).toBeGreaterThan(3);
  const gestures = [() => page.mouse.move(...from).then(() => page.mouse.wheel({ deltaY: 60 })), () => swipe(0, -60)];
  for (const gesture of gestures) {
    await list.evaluate((list) => (list.scrollTop = 0));
    await gesture();
    const input = await page.$('[data-control=speed] input');
    await page.waitForFunction(
      (list, input, was) => list.scrollTop > 0 || +input.value !== was,
      {},
      list,
      input,
      dragged,
    );
    expect(await speed()).toBe(dragged);
  }
});
