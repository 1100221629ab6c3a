import { expect, inject, test } from 'vitest';
import { usePage } from '../support/browser.js';
import { PASSES } from '../support/page/passes.js';

const tab = usePage();
const FRAMES = 300;

/** Bytes that were allocated inside `root`'s calls. */
function bytesUnder(node, root, inside = false) {
  inside ||= node.callFrame.functionName === root;
  return node.children.reduce((sum, child) => sum + bytesUnder(child, root, inside), inside ? node.selfSize : 0);
}

async function garbagePerFrame(name, wasteful = false) {
  await tab.page.goto(inject('kit'));
  await tab.page.evaluate(
    (name, wasteful) => {
      const { gl, pixel } = kit.board(2, 2);
      const { render } = kit.PASSES[name](gl);
      const draw = wasteful ? () => void (window.waste = new Array(1000).fill(0.5)) : () => {};
      window.play = function play(frames) {
        for (let frame = 0; frame < frames; frame++) render(draw);
      };
      pixel(0, 0, window.play(2000));
    },
    name,
    wasteful,
  );

  const profiler = await tab.page.createCDPSession();
  await profiler.send('HeapProfiler.startSampling', {
    samplingInterval: 256,
    includeObjectsCollectedByMinorGC: true,
    includeObjectsCollectedByMajorGC: true,
  });
  await tab.page.evaluate((frames) => window.play(frames), FRAMES);
  const { profile } = await profiler.send('HeapProfiler.stopSampling');
  return bytesUnder(profile.head, 'play') / FRAMES;
}

// What is left is the frame's plan, and numbers that the JavaScript engine boxes.
test.each(Object.keys(PASSES))('a steady frame of %s leaves under 5 kB of garbage', async (name) => {
  expect(await garbagePerFrame(name)).toBeLessThan(5000);
});

test('the profile sees garbage where there is some', async () => {
  expect(await garbagePerFrame('Afterimage', true)).toBeGreaterThan(5000);
});
