import { expect, test } from 'vitest';
import { CATALOGUE } from '../../demo/scenes/catalogue.ts';
import { useDemo } from '../support/demo.js';
import { matchGolden } from '../support/golden.js';

const demo = useDemo();

/**
 * For each scene, its link and then the golden images that its comparisons and controls lead to. The picture that it
 * opens on is also the one in the scene chooser.
 */
const TOURS = {
  cube: ['', { 'cube-subframes': 'Few and many draws', 'cube-565': 'Additive and 1/n in RGB565' }],
  'in-betweens': ['time=0'],
  game: [''],
  stars: [''],
  propeller: [''],
  trails: ['', { 'trails-fades': 'Two fades', 'trails-feedback': 'Two kinds of feedback' }],
  'quad-trick': [''],
  ghosts: ['time=0.25'],
  'z-fighting': ['', { 'z-fighting-bias': 'Without and with bias' }],
  glass: ['time=0.3', { 'glass-unsorted': 'Unsorted and sorted' }],
  three: ['', { 'three-long': 'A longer exposure' }],
  r3f: ['', { 'r3f-long': 'A longer exposure', 'r3f-trails': 'Trails and ghosts' }],
  pixi: ['budget=Infinity&time=0.87', { 'pixi-blur': 'Blur alone' }],
};

/** What no comparison shows. */
const LINKS = {
  'in-betweens-motion': 'scene=in-betweens&view=single&subject=wheel&draws=1&showMotion=true',
  'three-budget': 'scene=three&exposure=30&budget=Infinity',
  'r3f-budget': 'scene=r3f&exposure=30&budget=Infinity',
  'three-ghosts': 'scene=three&view=single&exposure=0&effect=ghosts',
  'trails-subtractive': 'scene=trails&view=single&fade=subtractive',
};

const open = (query) => demo.open(`${query}&embed=true&paused=true&time=1`, { width: 400, height: 225 });

test.each(Object.keys(CATALOGUE))('%s', async (scene) => {
  const [query, comparisons = {}] = TOURS[scene];
  await open(`scene=${scene}&${query}`);
  await matchGolden(scene, await demo.screenshot());
  for (const [name, comparison] of Object.entries(comparisons)) {
    await demo.page.$eval(`#comparisons ::-p-text("${comparison}")`, (button) => button.click());
    await demo.settle();
    await matchGolden(name, await demo.screenshot());
  }

  const [left, right] = await demo.labels();
  expect(right).toMatch(/^\w[^:]+$/);
  expect(left).not.toBe(right);
  expect(await demo.text('code')).toMatch(/from 'zanzo/);
  expect(await demo.text('code')).not.toMatch('game.js');
  expect(await demo.text('#notice')).toBe('');
});

test.each(Object.entries(LINKS))('%s', async (name, query) => {
  await open(query);
  await matchGolden(name, await demo.screenshot());
});
