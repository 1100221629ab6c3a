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

/** Of the page's function `play(frames)`. */
async function sampledGarbage() {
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
  return sampledGarbage();
}

// What is left is the frame's plan, and numbers that the JavaScript engine boxes.
test.each(Object.keys(PASSES))('a steady frame of %s leaves under 5 kB of garbage', async (name) => {
  expect(await garbagePerFrame(name)).toBeLessThan(5000);
});

test('the profile sees garbage where there is some', async () => {
  expect(await garbagePerFrame('Afterimage', true)).toBeGreaterThan(5000);
});

/** Of `MotionBlurPass` with no options, on instances that all move and turn. The game's own writes are included. */
async function garbageWithInstances(count) {
  await tab.page.goto(inject('newestThree'));
  const shutter = await tab.page.evaluate((count) => {
    const { THREE } = kit;
    const { renderer, scene, camera, read } = kit.game();
    renderer.setSize(8, 8, false);
    const swarm = new THREE.InstancedMesh(new THREE.CircleGeometry(0.01, 3), new THREE.MeshBasicMaterial(), count);
    scene.add(swarm);
    const pass = new zanzo.MotionBlurPass(scene, camera);
    const values = swarm.instanceMatrix.array;
    let time = 0;
    function move() {
      time += 0.1;
      for (let index = 0; index < count; index++) {
        // Every other one turns too fast for a straight line.
        const angle = index % 2 ? time : 5 * time;
        const at = 16 * index;
        values[at] = values[at + 5] = Math.cos(angle);
        values[at + 4] = -(values[at + 1] = Math.sin(angle));
        values[at + 12] = 3 * Math.cos(time + index);
        values[at + 13] = 3 * Math.sin(time + index);
      }
      swarm.instanceMatrix.needsUpdate = true;
    }
    window.play = function play(frames) {
      for (let frame = 0; frame < frames; frame++) pass.draw(renderer, 1 / 60, move());
    };
    read(window.play(300));
    return pass.stats.shutter;
  }, count);
  expect(shutter).toBeGreaterThan(0);
  return sampledGarbage();
}

test('moving instances leave no garbage for each in MotionBlurPass', async () => {
  const [few, many] = [await garbageWithInstances(200), await garbageWithInstances(1200)];
  // One boxed number for each would be 12 bytes.
  expect((many - few) / 1000).toBeLessThan(2);
});
