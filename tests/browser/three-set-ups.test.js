import { describe, expect, test } from 'vitest';
import { useKit } from '../support/browser.js';
import { decode } from '../support/reference.js';

// Ways of setting three up that games use, beyond one scene straight to the canvas.

const PASSES = ['MotionBlurPass', 'MotionBlurPass with no options', 'AfterimagePass', 'GhostPass'];
const withOneAndThreeRenders = (cases) =>
  cases.flatMap((one) => [
    [one, 'default'],
    [one, { subframes: 3 }],
  ]);

describe.each(['oldestThree', 'newestThree'])('%s', (site) => {
  const inPage = useKit(undefined, site);

  test.each(['autoClear', 'autoClearColor', 'clear'])(
    'with %s false, a sky that was drawn first stays, also behind sparks',
    async (flag) => {
      const psnr = await inPage((flag) => {
        const game = kit.game();
        const { renderer, scene, camera } = game;
        const { THREE: T, addons } = kit;
        const sky = Object.assign(new T.Scene(), { background: kit.stripes() });
        const spark = game.box(
          new T.MeshBasicMaterial({ color: 0x400000, transparent: true, blending: T.AdditiveBlending }),
        );
        spark.position.x = 3;
        game.box();
        game.frames = (pass) => {
          const composer = new addons.EffectComposer(renderer);
          const second = Object.assign(pass ?? new addons.RenderPass(scene, camera), { clear: false });
          for (const one of [new addons.RenderPass(sky, camera), second, new addons.OutputPass()])
            composer.addPass(one);
          if (flag === 'clear') return () => composer.render(1 / 60);
          return () => {
            renderer[flag] = true;
            renderer.render(sky, camera);
            renderer[flag] = false;
            if (pass) pass.draw(renderer, 1 / 60);
            else renderer.render(scene, camera);
          };
        };
        return game.score((share) => (camera.rotation.y = 0.1 * share), { subframes: 24, inBetweens: true }).psnr;
      }, flag);
      expect(psnr).toBeGreaterThan(35);
    },
  );

  test.each(['default', {}])('%j: a flat background stays sharp while the camera turns', async (options) => {
    const { worst, inBetweens } = await inPage((options) => {
      const game = kit.game();
      game.scene.background = kit.stripes();
      game.box();
      const pass = game.blur(options);
      const frame = game.frames(pass);
      const bottomRows = (frame, turn) => game.read(0, 0, 128, 16, frame((game.camera.rotation.y = turn)));
      const blurred = [-0.2, 0, 0.2].map((turn) => bottomRows(frame, turn)).at(-1);
      return {
        inBetweens: pass.stats.inBetweens,
        worst: kit.worstDifference(blurred, bottomRows(game.frames(null), 0.2)),
      };
    }, options);
    expect(inBetweens).toBe(true);
    expect(worst).toBeLessThanOrEqual(1);
  });

  test.each(withOneAndThreeRenders(['mipmaps', 'a face of a cube', 'two textures']))(
    "the game's own target with %s gets each frame (%j)",
    async (kind, options) => {
      const { reds, limitedBy } = await inPage(
        (kind, options) => {
          const game = kit.game();
          const { renderer } = game;
          const T = kit.THREE;
          const cube = kind === 'a face of a cube';
          const target = cube
            ? new T.WebGLCubeRenderTarget(32)
            : new T.WebGLRenderTarget(
                32,
                32,
                kind === 'mipmaps' ? { generateMipmaps: true, minFilter: T.LinearMipmapLinearFilter } : { count: 2 },
              );
          const outputs = `uniform float red; layout(location = 0) out vec4 a; layout(location = 1) out vec4 b;`;
          const red = { value: 0 };
          const mesh = game.box(
            new T.ShaderMaterial({
              glslVersion: T.GLSL3,
              uniforms: { red },
              fragmentShader: `${outputs} void main() { a = b = vec4(red, 0.0, 0.0, 1.0); }`,
            }),
          );
          mesh.scale.set(20, 20, 1);
          const viewer = new T.Mesh(
            new T.PlaneGeometry(99, 99),
            new T.ShaderMaterial({
              uniforms: { image: { value: target.textures.at(-1) } },
              fragmentShader: `uniform ${cube ? 'samplerCube' : 'sampler2D'} image;
            void main() { gl_FragColor = textureLod(image, ${cube ? 'vec3(0.0, 0.0, -1.0)' : 'vec2(0.5)'}, 3.0); }`,
            }),
          );
          const pass = game.blur(options);
          const reds = [0.2, 0.4, 0.8].map((value) => {
            mesh.position.x = red.value = value;
            renderer.setRenderTarget(target, cube ? 5 : 0);
            pass.draw(renderer, 1 / 60);
            renderer.setRenderTarget(null);
            renderer.render(viewer, game.camera);
            return game.pixel(64, 36)[0];
          });
          return { reds, limitedBy: pass.stats.limitedBy };
        },
        kind,
        options,
      );
      [51, 102, 204].forEach((expected, frame) => expect(Math.abs(reds[frame] - expected)).toBeLessThanOrEqual(1));
      expect(limitedBy).toBe(kind === 'two textures' ? 'target' : null);
    },
  );

  describe.each([{}, { samples: 4 }, { pixelRatio: 2 }])('%j', (setup) => {
    test.each(PASSES)(
      '%s draws in a view what it draws on a canvas of that size, and nothing outside',
      async (name) => {
        const { inside, outside, effect } = await inPage(
          (name, setup) => {
            const [whole, split] = [kit.gameWith(name, setup), kit.gameWith(name, setup)];
            const { renderer } = split;
            const view = [40, 16, 80, 44];
            const inPoints = (pixels) => pixels.map((length) => length / renderer.getPixelRatio());
            whole.setSize(...inPoints(view.slice(2)));
            const expected = whole.picture();
            renderer.render(Object.assign(new kit.THREE.Scene(), { background: kit.stripes() }), split.camera);
            const around = () =>
              [
                [0, 0, 40, 72],
                [120, 0, 8, 72],
                [0, 0, 128, 16],
                [0, 60, 128, 12],
              ].flatMap((part) => split.read(...part));
            const before = around();
            renderer.setViewport(...inPoints(view));
            renderer.setScissor(...inPoints(view));
            renderer.setScissorTest(true);
            split.picture();
            return {
              inside: kit.worstDifference(split.read(...view), expected),
              outside: kit.worstDifference(around(), before),
              effect: kit.worstDifference(whole.sharp(), expected),
            };
          },
          name,
          setup,
        );
        expect(effect).toBeGreaterThan(20);
        expect(inside).toBeLessThanOrEqual(1);
        expect(outside).toBe(0);
      },
    );
  });

  test('while three presents to a headset the frame is sharp, and stats say why', async () => {
    const results = await inPage(() => {
      const game = kit.gameWith('MotionBlurPass with no options');
      return [true, false].map((isPresenting) => {
        game.renderer.xr.isPresenting = isPresenting;
        const picture = game.picture();
        return [game.pass.stats.limitedBy, kit.worstDifference(picture, game.sharp()) > 0];
      });
    });
    expect(results).toEqual([
      ['target', false],
      [null, true],
    ]);
  });

  test('under a MaskPass the frame is sharp, and stats say why', async () => {
    const { worst, limitedBy, shown } = await inPage(() => {
      const game = kit.game();
      const { renderer, scene, camera } = game;
      const { THREE: T, addons } = kit;
      const [mesh, mask, pass] = [game.box(), new T.Scene(), game.blur()];
      game.box(undefined, mask);
      const [ours, threes] = [pass, new addons.RenderPass(scene, camera)].map((masked) => {
        const composer = new addons.EffectComposer(renderer, new T.WebGLRenderTarget(128, 72, { stencilBuffer: true }));
        const passes = [
          new addons.RenderPass(new T.Scene(), camera),
          new addons.MaskPass(mask, camera),
          masked,
          new addons.ClearMaskPass(),
          new addons.OutputPass(),
        ];
        for (const one of passes) composer.addPass(one);
        masked.clear = renderer.autoClear = false;
        for (const x of [-1, 0, 1]) composer.render(1 / 60, (mesh.position.x = x));
        return game.read();
      });
      return {
        worst: kit.worstDifference(ours, threes),
        limitedBy: pass.stats.limitedBy,
        shown: game.pixel(70, 36)[0],
      };
    });
    expect({ worst, limitedBy, shown }).toEqual({ worst: 0, limitedBy: 'target', shown: 255 });
  });

  test.each(withOneAndThreeRenders([0, 3]))(
    'a lens flare at x = %i is hidden, or shows, under MSAA (%j)',
    async (x, options) => {
      const worst = await inPage(
        (x, options) => {
          const game = kit.game({ samples: 4 });
          const flare = new kit.addons.Lensflare();
          flare.addElement(new kit.addons.LensflareElement(kit.stripes(), 30));
          flare.position.set(x, 0, -5);
          game.scene.add(flare);
          game.box();
          const mover = game.box();
          const frame = game.frames(game.blur(options));
          for (const y of [-1, 0, 1]) frame(mover.position.set(-6, y, 0));
          const rightPart = () => game.read(40, 0, 88, 72);
          return kit.worstDifference(rightPart(), rightPart(game.frames(null)()));
        },
        x,
        options,
      );
      expect(worst).toBeLessThanOrEqual(1);
    },
  );

  test('a sky that a hook keeps at the camera is left to the hook', async () => {
    const offsets = await inPage(() => {
      const game = kit.game();
      const sky = game.box();
      const offsets = [];
      sky.frustumCulled = false;
      sky.onBeforeRender = (_, __, camera) => {
        sky.position.copy(camera.position);
        sky.updateMatrixWorld();
        offsets.push(sky.matrixWorld.elements[12] - camera.matrixWorld.elements[12]);
      };
      const frame = game.frames(game.blur({ subframes: 3 }));
      for (let x = 0; x < 5; x++) frame((offsets.length = 0), (game.camera.position.x = 0.5 * x));
      return offsets;
    });
    expect(offsets).toEqual([0, 0, 0]);
  });

  test.each(['renderer', 'light'])(
    "shadows that the %s draws on demand blur, and end at the frame's own pose",
    async (owner) => {
      const worst = await inPage((owner) => {
        const game = kit.game();
        const caster = game.shadowCaster();
        const shadows = owner === 'light' ? game.sun.shadow : game.renderer.shadowMap;
        const [always, onDemand] = [true, false].map((autoUpdate) => {
          shadows.autoUpdate = autoUpdate;
          const frame = game.frames(game.blur({ subframes: 8, phase: 'center' }));
          return [-2, 0, 2, 2].flatMap((x, step) =>
            game.read(frame((caster.position.x = x), (shadows.needsUpdate = step < 3))),
          );
        });
        return kit.worstDifference(onDemand, always);
      }, owner);
      expect(worst).toBe(0);
    },
  );

  test.each(['default', {}])('%j: a weapon in hand stays sharp while the camera turns', async (options) => {
    const { worst, inBetweens } = await inPage((options) => {
      const game = kit.game();
      game.box(undefined, game.camera).position.set(2, -1, -6);
      game.box(new kit.THREE.MeshBasicMaterial({ color: 0x203050 })).scale.set(45, 45, 0.1);
      game.scene.add(game.camera);
      const pass = game.blur(options);
      const frame = game.frames(pass);
      for (const turn of [-0.2, 0, 0.2]) frame((game.camera.rotation.y = turn));
      return {
        inBetweens: pass.stats.inBetweens,
        worst: kit.worstDifference(game.read(), game.read(game.frames(null)())),
      };
    }, options);
    expect(inBetweens).toBe(true);
    expect(worst).toBeLessThanOrEqual(1);
  });

  test.each(['flipped', 'sheared'])('an object that is %s keeps its shape', async (change) => {
    const worst = await inPage((change) => {
      const game = kit.game();
      const mesh = Object.assign(game.box(), { matrixAutoUpdate: false });
      const frame = game.frames(game.blur({ subframes: 8 }));
      for (const step of [-1, 0, 1]) {
        if (change === 'flipped') mesh.matrix.makeScale(1 - 2 * step, 1, 1);
        else mesh.matrix.makeShear(0, 0, 1, 0, 0, 0).setPosition(0.02 * step, 0, 0);
        frame((mesh.matrixWorldNeedsUpdate = true));
      }
      return kit.worstDifference(game.read(), game.read(game.frames(null)()));
    }, change);
    expect(worst).toBe(0);
  });

  test.each(PASSES)('%s starts afresh when it is enabled again', async (name) => {
    const worst = await inPage((name) => {
      const game = kit.gameWith(name, { host: 'three' });
      game.picture();
      game.pass.enabled = false;
      game.frame(0);
      game.pass.enabled = true;
      return kit.worstDifference(game.read(game.frame(0)), game.sharp());
    }, name);
    expect(worst).toBeLessThanOrEqual(1);
  });

  test.each([
    ['AfterimagePass', true],
    ['AfterimagePass', false],
    ['GhostPass', true],
    ['GhostPass', false],
  ])('%s as the last pass leaves encoding to the composer (after an OutputPass: %s)', async (name, afterOutput) => {
    const pixel = await inPage(
      (name, afterOutput) => {
        const { renderer, scene, camera, box, pixel } = kit.game();
        const { addons } = kit;
        const mesh = box(new kit.THREE.MeshBasicMaterial({ color: 0x336699 }));
        const composer = new addons.EffectComposer(renderer);
        composer.addPass(new addons.RenderPass(scene, camera));
        if (afterOutput) composer.addPass(new addons.OutputPass());
        composer.addPass(name === 'GhostPass' ? new zanzo.GhostPass(scene, camera, mesh) : new zanzo.AfterimagePass());
        kit.range(3, () => composer.render(1 / 60));
        return pixel(64, 36);
      },
      name,
      afterOutput,
    );
    const stored = (level) => (afterOutput ? level : Math.round(255 * decode(level / 255)));
    expect(pixel).toEqual([0x33, 0x66, 0x99, 255].map(stored));
  });

  test.each(['writes no depth', 'has its world matrix set', 'was hidden', 'was hidden for a while'])(
    'the ghost of an object that %s is where it should be',
    async (kind) => {
      const reds = await inPage((kind) => {
        const game = kit.game();
        game.renderer.setClearColor(0);
        const hero = game.box(new kit.THREE.MeshBasicMaterial({ depthWrite: kind !== 'writes no depth' }));
        hero.matrixWorldAutoUpdate = kind !== 'has its world matrix set';
        game.box(new kit.THREE.MeshBasicMaterial({ color: 0x000080 })).position.set(0, 1, 3);
        const frame = game.frames(
          null,
          new zanzo.GhostPass(game.scene, game.camera, hero, { count: 1, spacing: 2 / 60 }),
        );
        for (const x of [-4, -2, 0, 2, 4]) {
          hero.matrixWorld.makeTranslation((hero.position.x = x), 0, 0);
          const shownAt = { 'was hidden': [4], 'was hidden for a while': [-4, 4] }[kind];
          frame((hero.visible = shownAt?.includes(x) ?? true));
        }
        // In the open, behind the wall, and the object itself.
        return [
          [64, 31],
          [64, 41],
          [100, 31],
        ].map(([x, y]) => Math.round(game.pixel(x, y)[0] / 127.5));
      }, kind);
      expect(reds).toEqual([kind.startsWith('was hidden') ? 0 : 1, 0, 2]);
    },
  );

  test.runIf(site === 'oldestThree')("pmndrs's composer can set the scene and the camera", async () => {
    const taken = await inPage(() => {
      const { pass, composers } = kit.gameWith('MotionBlurPass', { host: 'pmndrs' });
      const [scene, camera] = [new kit.THREE.Scene(), new kit.THREE.PerspectiveCamera()];
      composers[0].setMainScene(scene);
      composers[0].setMainCamera(camera);
      return [pass.scene === scene, pass.camera === camera];
    });
    expect(taken).toEqual([true, true]);
  });
});
