import { afterEach, describe, expect, test } from 'vitest';
import { useOwnPage } from '../support/browser.js';
import { encode, worstDifference } from '../support/reference.js';
import { threeAlias } from '../support/static-site.js';

// The newest three that pmndrs/postprocessing supports.
const tab = useOwnPage('tests/support/r3f-page', threeAlias(187));
const inPage = (script, ...args) => tab.page.evaluate(script, ...args);
afterEach(async () => expect(await inPage(() => kit.closeGames()), 'GL errors').toEqual([]));

const near = (actual, expected, levels = 1.5) =>
  expect(worstDifference(actual, expected), `${actual}`).toBeLessThanOrEqual(levels);

describe.each(['canvas', 'composer'])('in a %s', (host) => {
  /** A composer's buffers hold linear light, and the canvas display values. */
  const shown = (share) => 255 * (host === 'canvas' ? share : encode(share));

  test('blur is the mean of sharp frames, from its own renders alone, and its defaults blur', async () => {
    const result = await inPage(async (host) => {
      const { h, Level, placed } = kit;
      const game = await kit.mount([h(Level), placed(host)]);
      const meanAt = (count, placeOf) => kit.meanOfLight(kit.range(count, (at) => game.play(placeOf(at))));
      // Sub-frames end at the frame's time, and the default's half frame is centred on it.
      const [ofEight, ofHalf] = [meanAt(8, (at) => (at + 1) / 4), meanAt(16, (at) => 1.5 + (at + 0.5) / 16)];
      const sharp = game.play(2);
      await game.render([h(Level), placed(host, h(zanzo.MotionBlur, { shutter: 1, subframes: 8 }))]);
      const exact = kit.movingPsnr(game.play(-2, 0, 2), ofEight, sharp);
      const renders = [game.renders];
      const still = kit.worstDifference(game.play(2, 2), sharp);
      renders.push(game.renders);
      await game.render([h(Level), placed(host, h(zanzo.MotionBlur))]);
      const gain = kit.movingPsnr(game.play(-4, -2, 0, 2), ofHalf, sharp) - kit.movingPsnr(sharp, ofHalf, sharp);
      return { exact, renders: [...renders, game.renders], still, gain };
    }, host);
    expect(result.renders).toEqual([8, 1, 1]);
    expect(result.exact).toBeGreaterThan(45);
    expect(result.still).toBeLessThanOrEqual(1);
    expect(result.gain).toBeGreaterThan(8);
  });

  test.each(['white', 'black'])('a %s object is whole, with a trail that halves in a half-life', async (color) => {
    const { reds, renders } = await inPage(
      async (host, color) => {
        const { h, Square, placed } = kit;
        const background = h('color', { attach: 'background', args: [color === 'white' ? 'black' : 'white'] });
        const trails = h(zanzo.Afterimage, { halfLife: 1 / 60 });
        // A pass before it swaps the composer's buffers, and so takes their depth away.
        const before = host === 'composer' && h(kit.Vignette, { darkness: 0 });
        const game = await kit.mount([background, h(Square, { name: 'hero', color }), placed(host, before, trails)]);
        game.play(-6, -3, 0, 3);
        return { reds: [3, 0, -3].map(game.redAt), renders: game.renders };
      },
      host,
      color,
    );
    near(
      reds,
      [1, 0.5, 0.25].map((share) => shown(color === 'white' ? share : 1 - share)),
    );
    expect(renders).toBe(1);
  });

  test('ghosts follow a ref from object to object, behind what is in front, wherever they are written', async () => {
    const reds = await inPage(async (host) => {
      const { h, Square, placed } = kit;
      const object = kit.React.createRef();
      const tree = (key) => [
        key && h(Square, { key, name: 'hero', ref: object }),
        h(Square, { color: 'black', position: [-2.7, 0, 1] }),
        placed(
          host,
          host === 'composer' && h(kit.Vignette, { darkness: 0 }),
          h(zanzo.Ghosts, { object, count: 2, spacing: 1 / 60 }),
          h(zanzo.MotionBlur, { shutter: 0.1 }),
        ),
      ];
      const game = await kit.mount(tree(null));
      game.frame();
      const reds = [];
      for (const key of ['first', 'second']) {
        await game.render(tree(key));
        game.play(-9, -6, -3, 0, 3);
        reds.push(...[3, 0, -3].map(game.redAt));
      }
      return reds;
    }, host);
    near(reds, [1, 0.5, 0, 1, 0.5, 0].map(shown));
  });

  test('props set the pass that the ref holds, and one that is removed goes back to its default', async () => {
    const { seen, same, off } = await inPage(async (host) => {
      const { h, Level, placed } = kit;
      const ref = kit.React.createRef();
      const tree = (props) => [h(Level), placed(host, h(zanzo.MotionBlur, { ref, ...props }))];
      const game = await kit.mount(tree({}));
      const pass = Object.assign(ref.current, { spacing: 3 });
      const seen = [];
      for (const props of [{ shutter: 1 }, { exposure: 0.01 }, { exposure: undefined }, { enabled: false }]) {
        await game.render(tree(props));
        seen.push([pass.shutter, pass.exposure, pass.spacing]);
      }
      const off = kit.worstDifference(game.play(-2, 0, 2), game.play(2, 2));
      return { seen, off, same: ref.current === pass && pass instanceof zanzo.MotionBlurPass };
    }, host);
    expect(seen).toEqual([
      [1, null, 3],
      [0.5, 0.01, 3],
      [0.5, null, 3],
      [0.5, null, 3],
    ]);
    expect({ same, off }).toEqual({ same: true, off: 0 });
  });

  test('all three survive what React and a game do to them, and leave nothing behind', async () => {
    const { worst, effect, react, left } = await inPage(async (host) => {
      const { h, Level, placed, React } = kit;
      const object = { current: null };
      const refs = kit.range(3, React.createRef);
      let [mounts, running, setShown, suspend] = [0];
      const Counter = () => React.useLayoutEffect(() => void mounts++, []);
      // With a state of its own, so that the composer does not render when it does.
      const version = (number) =>
        function Effects() {
          const [shown, setShownNow] = React.useState(false);
          const [loading, suspendNow] = React.useState(null);
          [setShown, suspend] = [setShownNow, suspendNow];
          running = number;
          if (loading) React.use(loading);
          return (
            shown && [
              h(Counter, { key: 3 }),
              h(zanzo.MotionBlur, { key: 0, ref: refs[0], subframes: 2, inBetweens: true }),
              h(zanzo.Ghosts, { key: 1, ref: refs[1], object, count: 1, spacing: 0.9 / 60 }),
              h(zanzo.Afterimage, { key: 2, ref: refs[2], halfLife: 1 / 60 }),
            ]
          );
        };
      const Effects = version(1);
      kit.refresh.register(Effects, `Effects in ${host}`);
      const tree = (more) => [h(Level), more, placed(host, h(React.Suspense, null, h(Effects)))];
      const game = await kit.mount(tree());
      const renderer = game.state().gl;
      const { render } = renderer;
      object.current = game.find('hero');
      const picture = () => {
        game.play(-4, -4, -4, -4, -4);
        refs.forEach((ref) => ref.current?.reset());
        return game.play(-4, -2, 0, 2);
      };
      const seen = kit.watch(renderer.getContext());
      const sharp = picture();
      const gamesOwn = seen.live.size;
      const worst = {};
      const check = async (name, expected, action) => {
        await game.act(action);
        worst[name] = kit.worstDifference(picture(), expected);
      };
      await game.act(() => setShown(true));
      const expected = picture();
      const firstMounts = mounts;

      let load;
      await check('suspended', sharp, () => suspend(new Promise((resolve) => (load = resolve))));
      await check('loaded', expected, () => load());
      await check('hot reload', expected, () => {
        kit.refresh.register(version(2), `Effects in ${host}`);
        kit.refresh.performReactRefresh();
      });
      await check('unmounted', sharp, () => setShown(false));
      const { priority } = game.state().internal;
      const left = { objects: seen.live.size - gamesOwn, render: renderer.render === render, priority };
      await check('mounted again', expected, () => setShown(true));
      for (const [width, dpr] of [
        [50, 2],
        [128, 1],
      ]) {
        game.box.style.width = `${width}px`;
        await game.until(() => game.state().size.width === width);
        await game.act(() => game.state().setDpr(dpr));
        picture();
      }
      await check('resized', expected, () => {});
      game.state().camera.position.y = 50;
      await game.render(tree(h(kit.PerspectiveCamera, { makeDefault: true, ...kit.LENS })));
      await check('another camera', expected, () => {});
      return { worst, effect: kit.worstDifference(expected, sharp), react: [firstMounts, running], left };
    }, host);
    expect(effect).toBeGreaterThan(50);
    expect(Object.entries(worst).filter(([, levels]) => levels > 2)).toEqual([]);
    // StrictMode ran the effects twice, and the hot reload brought the second version.
    expect(react).toEqual([2, 2]);
    expect(left).toEqual({ objects: 0, render: true, priority: host === 'canvas' ? 0 : 1 });
  });

  test('on demand, a trail fades from the last change on, and then the loop stops', async () => {
    const { reds, frames } = await inPage(async (host) => {
      const { h, Square, placed } = kit;
      const tree = (x) => [h(Square, { 'position-x': x }), placed(host, h(zanzo.Afterimage, { halfLife: 1 / 60 }))];
      const game = await kit.mount([...tree(-3)], { frameloop: 'demand' });
      await game.idle();
      await game.render(tree(0));
      // This change comes while the first trail fades, by a prop, for which Fiber asks for a frame only if none is due.
      await game.afterFrames(5);
      const reds = [];
      const unsubscribe = kit.fiber.addAfterEffect(() => game.redAt(3) && reds.push(game.redAt(0)));
      await game.render(tree(3));
      const frames = await game.idle();
      unsubscribe();
      return { reds, frames };
    }, host);
    expect(frames).toBeLessThan(20);
    expect(reds.length).toBeGreaterThanOrEqual(13);
    near(
      reds,
      reds.map((_, frame) => shown(0.5 ** (frame + 1))),
    );
    expect(reds.at(-1)).toBe(0);
  });

  test.each(['MotionBlur', 'Ghosts'])('on demand, %s settles to sharp, also if useFrame moves on', async (name) => {
    const results = await inPage(
      async (host, name) => {
        const { h, Level, placed } = kit;
        const object = { current: null };
        const run = { asked: 0, movesOn: false, last: null };
        const Runner = () =>
          kit.fiber.useFrame(({ invalidate, scene }) => {
            object.current = scene.getObjectByName('hero');
            if (run.asked > 0 || run.movesOn) object.current.position.x += 0.3;
            if (--run.asked > 0) invalidate();
          });
        const effect = h(zanzo[name], name === 'Ghosts' ? { object, count: 2 } : { shutter: 1 });
        const game = await kit.mount([h(Level), h(Runner), placed(host, effect)], { frameloop: 'demand' });
        await game.idle();
        const unsubscribe = kit.fiber.addAfterEffect(() => run.asked === 0 && (run.last = game.read()));
        const results = [];
        for (const movesOn of [false, true]) {
          object.current.position.x = -3;
          Object.assign(run, { asked: 8, movesOn });
          game.state().invalidate();
          const frames = await game.idle();
          results.push({
            frames,
            pictures: [run.last, game.read()],
            places: [-3 + 8 * 0.3, object.current.position.x],
          });
        }
        unsubscribe();
        await game.render([h(Level), null, placed(host)]);
        return results.map(({ frames, pictures, places }) => {
          const [moving, settled] = pictures.map((picture, at) => kit.worstDifference(picture, game.play(places[at])));
          return { frames, moving, settled };
        });
      },
      host,
      name,
    );
    for (const { frames, moving, settled } of results) {
      expect(moving).toBeGreaterThan(20);
      expect(settled).toBeLessThanOrEqual(1);
      expect(frames).toBeLessThanOrEqual(16);
    }
  });
});

test.each(['Bloom', 'DepthOfField', 'N8AO'])('%s of blur is that of the mean of sharp frames', async (name) => {
  const result = await inPage(async (name) => {
    const { h, Level, EffectComposer } = kit;
    const props = {
      Bloom: { luminanceThreshold: 0.2, intensity: 2, levels: 3 },
      DepthOfField: { focusDistance: 9, focusRange: 3, bokehScale: 3 },
      N8AO: { aoRadius: 2, intensity: 4 },
    }[name];
    const tree = (composer, ...effects) => [h(Level), h(EffectComposer, composer, ...effects)];
    const effect = h(kit[name], { key: name, ...props });
    const blur = h(zanzo.MotionBlur, { key: 'blur', shutter: 1, subframes: 8 });
    const game = await kit.mount(tree(null, effect));
    const sharp = game.play(2);
    await game.render(tree(null, blur, effect));
    const blurred = game.play(-2, 0, 2);
    const { renders } = game;
    await game.render(tree(null, blur));
    const withoutEffect = game.play(-2, 0, 2);
    const pose = (share) => (game.find('hero').position.x = 2 * share);
    await game.render(tree({ renderPass: (scene, camera) => new kit.MeanPass(scene, camera, 8, pose) }, effect));
    const exact = game.play(2);
    const [psnr, ofSharp, ofNoEffect] = [blurred, sharp, withoutEffect].map((one) => kit.movingPsnr(one, exact, sharp));
    return { psnr, ofSharp, ofNoEffect, renders };
  }, name);
  expect(result.renders).toBe(8);
  expect(result.psnr).toBeGreaterThan(Math.max(42, result.ofSharp + 10, result.ofNoEffect + 6));
});

test('a composer with nothing else shows what it would without them, in the clear colour too', async () => {
  const worst = await inPage(async () => {
    const { h, Square, EffectComposer } = kit;
    const worst = [];
    const game = await kit.mount([]);
    game.state().gl.setClearColor('#406080');
    const picture = async (composer, ...effects) => {
      await game.render([h(Square, { name: 'hero', color: '#c08040' }), h(EffectComposer, composer, ...effects)]);
      return game.play(0, 0);
    };
    const last = h(kit.Vignette, { darkness: 0 });
    const expected = await picture(null, last);
    for (const effects of [
      [h(zanzo.MotionBlur)],
      [h(zanzo.MotionBlur), last],
      [h(zanzo.Ghosts, { object: game.find('hero') })],
      [h(zanzo.Afterimage)],
      [h(zanzo.Afterimage, { enabled: false })],
    ])
      worst.push(kit.worstDifference(await picture(null, ...effects), expected));
    return worst;
  });
  expect(Math.max(...worst), `${worst}`).toBeLessThanOrEqual(1);
});

describe('with drei', () => {
  test.each(['Environment', 'OrbitControls', 'Instances', 'Hud', 'Hud at priority 2', 'View'])(
    '%s, blur is the mean of sharp frames',
    async (name) => {
      const result = await inPage(async (name) => {
        const { h, Level, Square, React, THREE } = kit;
        const controls = React.createRef();
        const texels = Uint8Array.from({ length: 4 * 64 * 32 }, (_, at) =>
          at % 4 === 3 ? 255 : at & 8 ? 40 : 60 * (at % 4) + 100,
        );
        const map = Object.assign(new THREE.DataTexture(texels, 64, 32), {
          mapping: THREE.EquirectangularReflectionMapping,
          needsUpdate: true,
        });
        const hud = (renderPriority) =>
          h(
            kit.Hud,
            { renderPriority },
            h(kit.PerspectiveCamera, { makeDefault: true, ...kit.LENS }),
            h(Square, { color: 'red', position: [1, 1, 0] }),
          );
        const heroInView = React.createRef();
        const turn = (share) => controls.current.setAzimuthalAngle(0.15 * share);
        const slide = (share) => ((heroInView.current ?? game.find('hero')).position.x = 2 * share);
        const orbit = h(kit.OrbitControls, { ref: controls, enableDamping: false });
        const [tree, pose] = {
          Environment: [(blur) => [h(Level), h(kit.Environment, { map, background: true }), orbit, blur], turn],
          OrbitControls: [(blur) => [h(Level), orbit, blur], turn],
          Instances: [
            (blur) => [
              h('color', { attach: 'background', args: ['#203040'] }),
              h(
                kit.Instances,
                { limit: 2 },
                h('boxGeometry', { args: [2, 2, 2] }),
                h('meshNormalMaterial'),
                h(kit.Instance, { position: [-4, 0, 0] }),
                h(kit.Instance, { name: 'hero' }),
              ),
              blur,
            ],
            // drei reads an instance's world matrix, which is otherwise that of the frame before.
            (share) => game.find('hero').updateMatrixWorld(slide(share)),
          ],
          Hud: [(blur) => [h(Level), hud(), blur], slide],
          'Hud at priority 2': [(blur) => [h(Level), hud(blur ? 2 : 1), blur], slide],
          View: [
            (blur) => [
              h(
                kit.View,
                { track: { current: game.box } },
                h('color', { attach: 'background', args: ['#203040'] }),
                h(Square, { ref: heroInView }),
                blur,
              ),
            ],
            slide,
          ],
        }[name];
        const game = await kit.mount([]);
        const at = (share) => game.read(game.frame(pose(share)));
        await game.render(tree(null));
        const meanOfEight = (first, step) => kit.meanOfLight(kit.range(8, (index) => at(first + index * step)));
        // Sub-frames end at the frame's time, and the default's half frame is centred on it.
        const [sharp, ending, centred] = [at(1), meanOfEight(1 / 8, 1 / 8), meanOfEight(0.75 + 1 / 32, 1 / 16)];
        const pictureWith = async (options) => {
          await game.render(tree(h(zanzo.MotionBlur, options)));
          return [-2, -1, 0, 1].map(at).at(-1);
        };
        const blurred = await pictureWith({});
        const gain = kit.movingPsnr(blurred, centred, sharp) - kit.movingPsnr(sharp, centred, sharp);
        // This counts the pixels that should stay as they are too.
        const errorOf = (picture) => picture.reduce((sum, level, at) => sum + (level - centred[at]) ** 2, 0);
        const psnrOfEnding = (picture) => kit.movingPsnr(picture, ending, sharp);
        const gainOfWholeFrame = psnrOfEnding(await pictureWith({ shutter: 1, phase: 'end' })) - psnrOfEnding(sharp);
        const psnr = psnrOfEnding(await pictureWith({ shutter: 1, subframes: 8 }));
        return { gain, gainOfWholeFrame, errorLeft: errorOf(blurred) / errorOf(sharp), psnr, renders: game.renders };
      }, name);
      expect(result.psnr).toBeGreaterThan(38);
      expect(result.gainOfWholeFrame).toBeGreaterThan(5);
      // With no options, what the camera circles streaks by about a pixel, so a sharp frame is nearly right.
      expect(result.gain).toBeGreaterThan(name === 'OrbitControls' ? 1 : 5);
      expect(result.errorLeft).toBeLessThan(1);
      expect(result.renders).toBe(name === 'View' ? 0 : 8);
    },
  );
});

test('misuse is an error that says what to do', async () => {
  const errors = await inPage(async () => {
    const { h, EffectComposer } = kit;
    const errors = [];
    // Fiber also reports what a boundary has caught as uncaught.
    const quiet = (event) => event.preventDefault();
    addEventListener('error', quiet);
    const caught = async (child, props) => errors.push(...(await kit.mount([child], props)).errors);
    await caught(h(zanzo.MotionBlur, { shutter: 2 }));
    await caught(h(zanzo.Ghosts));
    await caught(h(EffectComposer, null, h('primitive', { object: new zanzo.AfterimagePass() })));
    const gl = ({ canvas }) => ({
      isWebGPURenderer: true,
      domElement: canvas,
      render() {},
      setSize() {},
      setPixelRatio() {},
      getContext() {},
    });
    await caught(h(zanzo.Afterimage), { gl });
    removeEventListener('error', quiet);
    const beside = await kit.mount([h(zanzo.MotionBlur), h(EffectComposer, null, h(kit.Vignette))]);
    try {
      beside.frame();
    } catch ({ code, message }) {
      errors.push({ code, message });
    }
    return errors;
  });
  expect(errors).toEqual(
    [
      ['bad-option', /shutter is 2/],
      ['bad-argument', /<Ghosts>: object is undefined/],
      ['bad-argument', /<primitive>.*zanzo\/r3f/],
      ['not-webgl2', /WebGPURenderer is not supported/],
      ['bad-argument', /<MotionBlur> inside the <EffectComposer>/],
    ].map(([code, message]) => ({ code, message: expect.stringMatching(message) })),
  );
});
