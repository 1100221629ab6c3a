// Photographs the demo for the manual, into docs/images. Usage: npm run pictures
import { mkdir } from 'node:fs/promises';
import sharp from 'sharp';
import { serveBuilt } from '../tests/support/static-site.js';
import { launchBrowser } from './launch-browser.js';

const FOLDER = 'docs/images';
const STILLS = {
  swarm: 'scene=in-betweens&view=single&draws=48&inBetweens=false&exposure=30&time=1',
  'in-betweens': 'scene=in-betweens&view=side-by-side&subject=wheel&exposure=25&time=1',
  game: 'scene=game&view=side-by-side&time=1',
  trails: 'scene=trails&view=single&halfLife=0.4&time=1.75',
  ghosts: 'scene=ghosts&time=0.25',
  'z-fighting': 'scene=z-fighting&view=side-by-side',
  three: 'scene=three&view=side-by-side&exposure=30&time=1',
  r3f: 'scene=r3f&exposure=30&time=1',
  pixi: 'scene=pixi&budget=Infinity&time=0.87',
};
/** Steps in which the cube turns once. They are played at half speed. */
const LOOP = { frames: 27, delay: 33 };

const site = await serveBuilt('demo', '../test-output/pictures');
const browser = await launchBrowser('swiftshader');
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(0);
  await page.setViewport({ width: 640, height: 360 });
  await mkdir(FOLDER, { recursive: true });

  async function open(query) {
    await page.goto(`${site.url}?${query}&embed=true&paused=true`);
    await page.waitForSelector('body[data-updates]');
  }

  for (const [name, query] of Object.entries(STILLS)) {
    await open(query);
    // One side alone needs no label.
    await page.addStyleTag({ content: '[data-view=single] #labels { display: none }' });
    await sharp(await page.screenshot())
      .jpeg({ quality: 82, chromaSubsampling: '4:4:4', mozjpeg: true })
      .toFile(`${FOLDER}/${name}.jpg`);
  }

  await open('scene=cube');
  const frames = [];
  while (frames.length < LOOP.frames) {
    frames.push(await page.screenshot());
    await page.$eval('#step', (step) => step.click());
  }
  await sharp(frames, { join: { animated: true } })
    .webp({ quality: 85, smartSubsample: true, loop: 0, delay: frames.map(() => LOOP.delay) })
    .toFile(`${FOLDER}/blur.webp`);
} finally {
  await browser.close();
  await site.close();
}
