import { describe, expect, test } from 'vitest';
import { useKit } from '../support/browser.js';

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
