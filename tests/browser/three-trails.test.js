import { describe, expect, test } from 'vitest';
import { useKit } from '../support/browser.js';
import { decode, encode, worstDifference } from '../support/reference.js';

describe.each(['newestThree', 'oldestThree'])('AfterimagePass in %s', (site) => {
  const inPage = useKit(undefined, site);

  describe.each([
    { host: 'three', samples: 0 },
    { host: 'three', samples: 4 },
    { host: 'pmndrs', samples: 0 },
    { host: 'pmndrs', samples: 4 },
  ])('%j', (setup) => {
    test.each([
      { mix: 'blend', alpha: false, blurred: false },
      { mix: 'blend', alpha: true, blurred: true },
      { mix: 'behind', alpha: true, blurred: false },
      { mix: 'add', alpha: true, blurred: false },
    ])('%j: drawing in place gives what swapping gives, whatever follows, also after a resize', async (choice) => {
      const results = await inPage(
        ({ mix, blurred, ...setup }) => {
          const game = kit.game(setup);
          const { THREE, addons, pmndrs, worstDifference } = kit;
          const inThree = setup.host === 'three';
          const mesh = game.box();
          mesh.rotation.z = 0.3;
          const hud = new THREE.Scene();
          game.box(new THREE.MeshBasicMaterial({ color: 0xff0000, depthTest: false }), hud).position.set(-2, 1, 0);
          const overlay = () =>
            Object.assign(new (inThree ? addons : pmndrs).RenderPass(hud, game.camera), { clear: false });
          const swap = () =>
            inThree
              ? new addons.EffectComposer(game.renderer).copyPass
              : new pmndrs.EffectPass(game.camera, new pmndrs.BrightnessContrastEffect());

          const play = (options, swaps, later) => {
            const pass = new zanzo.AfterimagePass(options);
            const render = pass.render.bind(pass);
            // Told of a mask, it swaps.
            pass.render = (renderer, first, second, delta) => render(renderer, first, second, delta, swaps);
            const frame = game.frames(blurred ? game.blur({ subframes: 2 }) : null, pass, ...later.map((to) => to()));
            return [100, 128].flatMap((width) => {
              game.setSize(width, 72);
              for (const x of [-3, -1, 1]) frame((mesh.position.x = x));
              return game.read();
            });
          };
          return [[swap], [overlay, swap], [swap, swap]].map((later) => {
            const picture = play({ mix }, false, later);
            return {
              worst: worstDifference(picture, play({ mix }, true, later)),
              effect: worstDifference(picture, play({ halfLife: 0 }, false, later)),
            };
          });
        },
        { ...setup, ...choice },
      );
      for (const { worst, effect } of results) {
        expect(worst).toBeLessThanOrEqual(1);
        expect(effect).toBeGreaterThan(50);
      }
    });
  });

  test.each([
    { host: 'three' },
    { host: 'three', samples: 4 },
    { host: 'three', reversed: true },
    { host: 'pmndrs' },
    { host: 'pmndrs', samples: 4 },
    { host: 'none' },
  ])('%j: dark and bright objects are whole, with their trails behind them, also after a resize', async (setup) => {
    const shades = [0, 1, 1000];
    const reds = await inPage(
      (setup, shades) =>
        shades.map((shade) => {
          const game = kit.game(setup);
          game.scene.background = new kit.THREE.Color().setScalar(0.25);
          const mesh = game.box();
          mesh.material.color.setScalar(shade);
          mesh.scale.z = 0.01;
          const frame = game.frames(null, new zanzo.AfterimagePass({ halfLife: 1 / 60 }));
          return [100, 128].flatMap((width) => {
            game.setSize(width, 72);
            for (const x of [-3, 0, 3]) frame((mesh.position.x = x));
            return [3, 0].map((x) => game.pixel(Math.round(width * (0.5 + (9 * x) / 128)), 36)[0]);
          });
        }),
      setup,
      shades,
    );
    shades.forEach((shade, at) => {
      const seen = Math.min(shade, 1);
      // A composer's buffers hold linear light, and the canvas display values.
      const trail = setup.host === 'none' ? (seen + encode(0.25)) / 2 : encode((seen + 0.25) / 2);
      const expected = [255 * seen, 255 * trail];
      // pmndrs's buffers have 8 bits.
      expect(worstDifference(reds[at], [...expected, ...expected]), `${reds[at]}`).toBeLessThanOrEqual(1.5);
    });
  });

  test.each([false, true])(
    'later passes have the depth from the first frame on (stencil %s)',
    async (stencilBuffer) => {
      const pixels = await inPage((stencilBuffer) => {
        const { renderer, scene, camera, box, pixel, gl } = kit.game();
        const { THREE, addons } = kit;
        box();
        const later = new THREE.Scene();
        box(new THREE.MeshBasicMaterial({ color: 0xff0000 }), later).position.z = -3;
        const composer = new addons.EffectComposer(renderer, new THREE.WebGLRenderTarget(128, 72, { stencilBuffer }));
        const overlay = Object.assign(new addons.RenderPass(later, camera), { clear: false });
        const passes = [
          new addons.RenderPass(scene, camera),
          new zanzo.AfterimagePass(),
          overlay,
          new addons.OutputPass(),
        ];
        for (const pass of passes) composer.addPass(pass);
        return kit.range(3, () => [composer.render(1 / 60) ?? gl.getError(), ...pixel(64, 36)]);
      }, stencilBuffer);
      expect(pixels).toEqual(Array(3).fill([0, 255, 255, 255, 255]));
    },
  );

  test.each(['AfterimagePass', 'GhostPass'])(
    '%s hands on the tones that it gets in every composer of a renderer, on every frame',
    async (name) => {
      const frames = await inPage((name) => {
        const { renderer, scene, camera, box, pixel } = kit.game();
        const { addons } = kit;
        const mesh = box(new kit.THREE.MeshBasicMaterial({ color: 0x336699 }));
        const ours = () =>
          name === 'GhostPass' ? new zanzo.GhostPass(scene, camera, mesh) : new zanzo.AfterimagePass({ halfLife: 0 });
        const output = () => new addons.OutputPass();
        const copy = () => new addons.EffectComposer(renderer).copyPass;
        // The newest three no longer has this shader, but games keep copies of it.
        const gamma = () => {
          const pass = copy();
          pass.material.name = 'GammaCorrectionShader';
          pass.material.fragmentShader = pass.material.fragmentShader.replace(
            'opacity * texel',
            'sRGBTransferOETF(texel)',
          );
          return pass;
        };
        const chains = [[output, ours], [ours], [copy, ours], [gamma, copy, ours], [ours, gamma], [output, ours, ours]];
        const composers = chains.map((chain) => {
          const composer = new addons.EffectComposer(renderer);
          for (const pass of [new addons.RenderPass(scene, camera), ...chain.map((make) => make())])
            composer.addPass(pass);
          return composer;
        });
        return [true, true, false, true].map((enabled) => {
          composers[0].passes[1].enabled = enabled;
          return composers.map((composer) => (composer.render(1 / 60), pixel(64, 36)));
        });
      }, name);
      const encoded = [0x33, 0x66, 0x99, 255];
      // As with three's own passes, a chain in which nothing encodes shows linear values.
      const linear = encoded.map((level) => 255 * decode(level / 255));
      frames.forEach((pixels, frame) => {
        const expected = [frame === 2 ? linear : encoded, linear, linear, encoded, encoded, encoded];
        expect(worstDifference(pixels.flat(), expected.flat())).toBeLessThanOrEqual(1);
      });
    },
  );

  test.each([0, 1])('pixels of alpha %i that have no trail are not written', async (alpha) => {
    const [before, after] = await inPage((alpha) => {
      const { renderer, scene, camera, floatPixel } = kit.game();
      renderer.setRenderTarget(new kit.THREE.WebGLRenderTarget(128, 72, { type: kit.THREE.FloatType }));
      const pass = new zanzo.AfterimagePass();
      // No half float holds this colour.
      const fragmentShader = `void main() { gl_FragColor = vec4(0.123456, 0.0, 0.0, ${alpha}); }`;
      const material = new kit.THREE.ShaderMaterial({ fragmentShader });
      scene.add(new kit.THREE.Mesh(new kit.THREE.PlaneGeometry(), material));
      return kit.range(2, () => {
        renderer.render(scene, camera);
        const drawn = floatPixel(64, 36);
        pass.draw(renderer, 1 / 60);
        return [drawn, floatPixel(64, 36)];
      })[1];
    }, alpha);
    expect(before[0]).toBeCloseTo(0.123456, 6);
    expect(after).toEqual(before);
  });

  test('a trail goes on when the pass becomes the last, and when it stops being so', async () => {
    const worst = await inPage(() => {
      const game = kit.game({ host: 'pmndrs', alpha: true });
      const mesh = game.box();
      const play = (toggles) => {
        const last = new kit.pmndrs.EffectPass(game.camera, new kit.pmndrs.BrightnessContrastEffect());
        const pass = new zanzo.AfterimagePass();
        const frame = game.frames(null, pass, last);
        for (const x of [-4, -2, 0, 2]) {
          last.enabled = !(pass.renderToScreen = toggles && x === 0);
          frame((mesh.position.x = x));
        }
        return game.read();
      };
      return kit.worstDifference(play(true), play(false));
    });
    expect(worst).toBeLessThanOrEqual(1);
  });

  test('under a MaskPass, trails show only inside the mask', async () => {
    const [inside, outside] = await inPage(() => {
      const { renderer, scene, camera, box, pixel } = kit.game();
      const { THREE, addons } = kit;
      renderer.setClearColor(0);
      const mesh = box();
      const mask = new THREE.Scene();
      box(undefined, mask).position.x = -3;
      const target = new THREE.WebGLRenderTarget(128, 72, { type: THREE.HalfFloatType, stencilBuffer: true });
      const composer = new addons.EffectComposer(renderer, target);
      const masked = [new addons.MaskPass(mask, camera), new zanzo.AfterimagePass({ mix: 'lighten' })];
      const after = [new addons.ClearMaskPass(), new addons.OutputPass()];
      for (const pass of [new addons.RenderPass(scene, camera), ...masked, ...after]) composer.addPass(pass);
      // Or the composer's copy would clear the stencil.
      renderer.autoClear = false;
      for (const x of [-3, 3, 0]) {
        mesh.position.x = x;
        composer.render(1 / 60);
      }
      return [pixel(64 - 27, 36)[0], pixel(64 + 27, 36)[0]];
    });
    expect(inside).toBeGreaterThan(200);
    expect(outside).toBe(0);
  });
});
