import { describe, expect, inject, test } from 'vitest';
import { psnr } from '../../demo/world/pixels.ts';
import { useDemo } from '../support/demo.js';
import { triangleGlb } from '../support/glb.js';
import { worstDifference } from '../support/reference.js';

const TINY = { width: 400, height: 260 };

const lost = async (demo, side) => parseFloat(await demo.text(`.label.${side} small`));

describe('in Chrome', () => {
  const demo = useDemo();

  test('the baked propeller looks like the live one', async () => {
    await demo.open('scene=propeller&paused=true&time=1&embed=true');
    const [live, baked] = [await demo.pixels('left'), await demo.pixels('right')];
    expect(new Set(live).size).toBeGreaterThan(50);
    expect(psnr(live, baked)).toBeGreaterThan(40);
  });

  test('reversed Z and bias each cure what their comparison shows', async () => {
    await demo.open('scene=z-fighting&paused=true');
    for (const comparison of ['Without and with bias', 'Reversed Z in the shader', 'Standard and reversed Z']) {
      await demo.choose(comparison);
      expect(await lost(demo, 'left'), comparison).toBeGreaterThan(5);
      expect(await lost(demo, 'right'), comparison).toBeLessThan(0.5);
      expect(await demo.visible('#advice')).toEqual([]);
    }
  });

  test.each(['three', 'r3f'])('%s opens on one render, and a budget adds real ones', async (scene) => {
    await demo.open(`scene=${scene}&paused=true&time=1&view=single`, TINY);
    expect(await demo.text('.label.right small')).toBe('1 draw with in-betweens');
    await demo.openControls();
    await demo.set('exposure', '30');
    expect(await demo.text('.label.right small')).toBe('1 draw with in-betweens');
    const oneRender = await demo.pixels();
    await demo.set('budget', 'Infinity');
    expect(parseInt(await demo.text('.label.right small'))).toBeGreaterThan(1);
    await demo.set('budget', 'none');
    expect(worstDifference(await demo.pixels(), oneRender)).toBe(0);
  });

  test('a slow machine is told what limits the picture, and what to choose', async () => {
    await demo.open('scene=three&exposure=30&budget=1&view=single&paused=true', TINY);
    expect(await demo.visible('#advice')).toEqual([]);
    await demo.click('#pause');
    await demo.run(6, 2);
    expect(await demo.text('#advice')).toMatch(/time budget limits the blur.*choose a larger budget/);
    expect(await demo.text('.label.right small')).toBe('1 draw with in-betweens');

    await demo.open('scene=stars', TINY);
    await demo.run(5, 10);
    expect(await demo.text('#advice')).toMatch(/draws the scene slowly/);
    await demo.run(6, 60);
    expect(await demo.visible('#advice')).toEqual([]);
  });

  test('a dropped model is on both sides, without its lights, and a bad file is named with a plain reason', async () => {
    const { page } = demo;
    await demo.open('scene=three&paused=true&exposure=0', TINY);
    const before = await demo.pixels();
    async function drop(name, bytes) {
      const notice = await demo.text('#notice');
      const dispatch = (name, bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        dispatchEvent(new DragEvent('drop', { dataTransfer }));
      };
      await page.evaluate(dispatch, name, [...bytes]);
      await page.waitForFunction((was) => document.querySelector('#notice').textContent !== was, {}, notice);
      await demo.settle();
      return demo.text('#notice');
    }

    const damaged = 'it is damaged, or needs a decoder that this page lacks';
    for (const [name, bytes, reason] of [
      ['<b>notes.glb', Buffer.from('not a model'), 'it is not a glTF model'],
      ['package.json', Buffer.from('{ "name": "game" }'), 'it is not a glTF model'],
      ['cut.glb', triangleGlb().subarray(0, 60), 'it is cut short'],
      ['scrambled.glb', triangleGlb().fill(7, 40, 80), damaged],
      ['no-accessors.glb', triangleGlb({ accessors: [] }), damaged],
      ['empty.glb', triangleGlb({ nodes: [{}] }), 'it has nothing to show'],
    ]) {
      expect(await drop(name, bytes)).toBe(`${name} could not be read: ${reason}.`);
    }
    expect(worstDifference(await demo.pixels(), before)).toBe(0);

    const withLamp = triangleGlb({
      extensionsUsed: ['KHR_lights_punctual'],
      extensions: { KHR_lights_punctual: { lights: [{ type: 'point', intensity: 50_000 }] } },
      nodes: [
        { children: [1], translation: [0, 3, 0], extensions: { KHR_lights_punctual: { light: 0 } } },
        { mesh: 0, translation: [0, -3, 0] },
      ],
    });
    await demo.choose('One picture');
    expect(await drop('lamp.glb', withLamp)).toBe('');
    await demo.openControls();
    await demo.set('view', 'wipe');
    const after = await demo.pixels();
    const changed = after.filter((value, at) => value !== before[at]).length / after.length;
    expect(changed).toBeGreaterThan(0.005);
    expect(changed).toBeLessThan(0.15);
    expect(worstDifference(await demo.pixels('left'), after)).toBe(0);
  });
});

describe.runIf(inject('moreRenderers').includes('firefox'))('in Firefox', () => {
  const demo = useDemo('firefox');

  test('ReversedZ says that clip control is missing, and what it recommends works', async () => {
    await demo.open('scene=z-fighting&paused=true');
    const [, recommended] = (await demo.text('#advice')).match(/lacks EXT_clip_control.*Choose “(.*)”/);
    expect(await lost(demo, 'right')).toBeGreaterThan(5);
    await demo.choose(recommended);
    expect(await lost(demo, 'right')).toBeLessThan(0.5);
    expect(await demo.visible('#advice')).toEqual([]);
  });
});
