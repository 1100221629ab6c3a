import { inject } from 'vitest';

export async function openDemo(page, query, viewport = { width: 480, height: 270 }) {
  await page.setViewport(viewport);
  await page.goto(`${inject('demo')}?${query}`);
  await page.waitForSelector('canvas[data-frames]', { timeout: 100_000 });
}

/** The scene alone, without the text and the controls, which depend on the machine's fonts. */
export async function screenshotScene(page) {
  const style = await page.addStyleTag({ content: 'body > :not(canvas) { visibility: hidden }' });
  const png = Buffer.from(await page.screenshot());
  await style.evaluate((element) => element.remove());
  return png;
}
