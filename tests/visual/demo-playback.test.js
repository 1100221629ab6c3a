import { expect, test } from 'vitest';
import { psnr } from '../../demo/world/pixels.ts';
import { useDemo } from '../support/demo.js';
import { worstDifference } from '../support/reference.js';

const demo = useDemo();
const TINY = { width: 400, height: 260 };

const state = async () => ({ pixels: await demo.pixels(), status: await demo.text('.label.right small') });

test.each([
  ['the game', 'scene=game&budget=Infinity&exposure=10', /^Score [2-9]/],
  ['long trails', 'scene=trails&halfLife=2&view=single', /^$/],
  ['the stain of the quad trick', 'scene=quad-trick&method=quad&view=single', /^$/],
])('a pause freezes %s, and a step shows the frame that playing on would', async (name, query, status) => {
  async function play() {
    await demo.open(query, TINY);
    await demo.run(20, 10);
    if (name.includes('stain')) {
      await demo.openControls();
      await demo.set('speed', 0);
      await demo.run(10);
    }
    return state();
  }

  const played = await play();
  expect(played.status).toMatch(status);
  await demo.click('#pause');
  await demo.run(3);
  expect(await state()).toEqual(played);
  await demo.click('#step');
  const stepped = await demo.pixels();
  expect(worstDifference(stepped, played.pixels)).toBeGreaterThan(0);

  await play();
  await demo.run(1);
  expect(psnr(await demo.pixels(), stepped)).toBeGreaterThan(60);
});

test('a wipe in the running game shows one game, with a plot for each side that is shown', async () => {
  await demo.open('scene=game&budget=Infinity&exposure=0', TINY);
  await demo.page.mouse.move(60, 150);
  await demo.run(12, 10);
  await demo.openControls();
  await demo.set('view', 'wipe');
  await demo.run(3, 10);
  expect(worstDifference(await demo.pixels('left'), await demo.pixels('right'))).toBe(0);

  await demo.choose('Blur off and on');
  const titles = ['Motion blur off: draws and time', 'Motion blur on: draws and time'];
  expect(await demo.visible('.u-title')).toEqual(titles);
  await demo.choose('One picture');
  expect(await demo.visible('.u-title')).toEqual([titles[1]]);
});

test('a plot has no line for what was not measured', async () => {
  // A line is known by its colour: the pass's time is yellow, and the frame's is blue.
  const lines = () =>
    demo.page.$eval('.uplot.right canvas', (canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      const has = (color) =>
        data.some((_, at) => at % 4 === 0 && color.every((part, k) => Math.abs(data[at + k] - part) < 6));
      return { pass: has([255, 216, 102]), frame: has([121, 192, 255]) };
    });
  await demo.open('scene=game&budget=Infinity&exposure=2&paused=true', TINY);
  for (let step = 0; step < 3; step++) await demo.click('#step');
  expect(await lines()).toEqual({ pass: false, frame: false });
  await demo.click('#pause');
  await demo.run(4);
  expect(await lines()).toEqual({ pass: false, frame: true });
});

test('a lost context is told, and throws nothing, and the scene comes back with the GPU', async () => {
  await demo.open('scene=z-fighting', TINY);
  const extension = await demo.page
    .$('canvas.right')
    .then((canvas) =>
      canvas.evaluateHandle((canvas) => canvas.getContext('webgl2').getExtension('WEBGL_lose_context')),
    );
  await extension.evaluate((extension) => extension.loseContext());
  await demo.run(2);
  await demo.click('#step');
  await demo.page.waitForSelector('#notice span:not(:empty)');
  expect(await demo.text('#notice')).toMatch(/^The browser has taken the GPU away/);

  await Promise.all([demo.page.waitForNavigation(), extension.evaluate((extension) => extension.restoreContext())]);
  await demo.started();
  expect(await demo.text('#notice')).toBe('');
  expect(await demo.text('.label.left small')).toMatch(/^[1-9].*% of green is lost/);
});
