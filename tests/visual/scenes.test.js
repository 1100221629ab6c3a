import { expect, test } from 'vitest';
import { usePage } from '../support/browser.js';
import { openDemo, screenshotScene } from '../support/demo.js';
import { matchGolden } from '../support/golden.js';

const tab = usePage();

const PICTURES = {
  cube: 'scene=cube&speed=3&subframes=32',
  'cube-4-subframes': 'scene=cube&speed=3&subframes=4',
  'cube-565-wipe': 'scene=cube&view=wipe&format=rgb565&accumulation=additive&right.subframes=8&right.format=rgb565',
  swarm: 'scene=swarm&speed=3&subframes=24',
  'in-betweens': 'scene=in-betweens&speed=2&time=0&view=wipe&right.draws=48',
  'in-betweens-motion': 'scene=in-betweens&subject=wheel&speed=2&draws=1&showMotion=true',
  three: 'scene=three&budgeted=false&speed=3',
  'three-ghosts': 'scene=three&budgeted=false&shutter=0&effect=ghosts',
  game: 'scene=game&budgeted=false',
  stars: 'scene=stars&speed=3',
  propeller: 'scene=propeller',
  trails: 'scene=trails',
  'trails-tinted': 'scene=trails&fade=tinted',
  'trails-brightening': 'scene=trails&fade=brightening&halfLife=0.3',
  'trails-subtractive': 'scene=trails&fade=subtractive',
  feedback: 'scene=feedback',
  ghosts: 'scene=ghosts&time=0.25',
  sparks: 'scene=sparks',
  'quad-trick': 'scene=quad-trick',
  'z-fighting-floor': 'scene=z-fighting&view=wipe&gapInMicrometres=1000&near=0.02',
  'z-fighting-road': 'scene=z-fighting&view=wipe&subject=road&gapInMicrometres=0',
  'glass-unsorted': 'scene=glass&time=0.3&order=unsorted',
  'glass-sorted': 'scene=glass&time=0.3&order=sorted',
  'glass-weighted': 'scene=glass&time=0.3',
};

test.each(Object.entries(PICTURES))('%s', async (name, query) => {
  await openDemo(tab.page, `${query}&paused=true&time=1`);
  expect(await tab.page.$eval('#notice', (notice) => notice.textContent)).toBe('');
  await matchGolden(name, await screenshotScene(tab.page));
});

test('every scene has a golden image', async () => {
  await openDemo(tab.page, 'paused=true');
  const scenes = await tab.page.$$eval('[data-control=scene] option', (all) => all.map((one) => one.textContent));
  const pictured = Object.values(PICTURES).map((query) => new URLSearchParams(query).get('scene'));
  expect(new Set(pictured)).toEqual(new Set(scenes));
});
