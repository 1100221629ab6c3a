import { describe, expect, test } from 'vitest';
import { useKit } from '../support/browser.js';

// What stands still looks the same whether or not something else moves, whatever the game draws around the pass.

/** Each returns the function that draws a frame, given the function that draws the game's scene. They run in the page. */
const GAMES = {
  'depth that was drawn before': ({ renderer, camera, box, scene }, T) => {
    const before = new T.Scene();
    box(new T.MeshBasicMaterial({ color: 0x00ff00 }), before).position.set(-3, 0, 2);
    box(new T.MeshBasicMaterial({ color: 0x0000ff }), before).position.set(-5, 0, -2);
    box(new T.MeshBasicMaterial({ color: 0xff0000 }), scene).position.set(-3.5, 0.5, 0);
    renderer.autoClear = false;
    return (drawScene) => [renderer.clear(), renderer.render(before, camera), drawScene()];
  },
  'stencil that was drawn before': ({ renderer, camera, box, scene }, T) => {
    const before = new T.Scene();
    const marks = { stencilWrite: true, stencilRef: 1, stencilZPass: T.ReplaceStencilOp };
    box(new T.MeshBasicMaterial({ ...marks, colorWrite: false, depthWrite: false }), before).position.x = -3;
    const masked = new T.MeshBasicMaterial({ stencilWrite: true, stencilRef: 1, stencilFunc: T.EqualStencilFunc });
    box(masked, scene).position.set(-4, 1, 0);
    renderer.autoClear = false;
    return (drawScene) => [renderer.clear(), renderer.render(before, camera), drawScene()];
  },
  'stencil that is tested afterwards': ({ renderer, camera, box, scene }, T) => {
    const after = new T.Scene();
    const marks = { stencilWrite: true, stencilRef: 1, stencilZPass: T.ReplaceStencilOp };
    box(new T.MeshBasicMaterial(marks), scene).position.x = -4;
    const tests = { stencilWrite: true, stencilRef: 1, stencilFunc: T.NotEqualStencilFunc, depthTest: false };
    const outline = box(new T.MeshBasicMaterial({ ...tests, color: 0xff8000 }), after);
    outline.position.x = -4;
    outline.scale.setScalar(1.4);
    return (drawScene) => {
      renderer.autoClear = true;
      drawScene();
      renderer.autoClear = false;
      renderer.render(after, camera);
    };
  },
};

const MEETS_AT_EDGES = ['depth that was drawn before', 'stencil that is tested afterwards'];

const OUTPUT_STAGES = {
  'tone mapping': ({ renderer, box }, T) => {
    renderer.toneMapping = T.ACESFilmicToneMapping;
    box(new T.MeshStandardMaterial({ emissive: 0xff8020, emissiveIntensity: 3 })).position.x = -4;
    return (drawScene) => drawScene();
  },
  'an effect': ({ renderer, box }) => {
    renderer.setEffects([new kit.addons.ShaderPass(kit.addons.SepiaShader)]);
    box().position.x = -4;
    return (drawScene) => drawScene();
  },
};

function defineTests(site, games, setups) {
  const inPage = useKit('swiftshader', site);

  describe.each(setups)('%j', (setup) => {
    test.each(Object.keys(games).flatMap((name) => ['{}', '{ budget: Infinity }'].map((options) => [name, options])))(
      '%s, with %s',
      async (name, options) => {
        const { still, moving, colors } = await inPage(`{
          const game = kit.game(${JSON.stringify(setup)});
          const frame = (${games[name]})(game, kit.THREE);
          const mover = game.box();
          const pass = new zanzo.MotionBlurPass(game.scene, game.camera, ${options});
          const halves = () => [game.read(0, 0, 56, 72), game.read(72, 0, 56, 72)];
          for (const y of [-4, -2, 0]) frame(() => pass.draw(game.renderer, 1 / 60), mover.position.set(4, y, 0));
          const [blurred, sharp] = [halves(), halves(frame(() => game.renderer.render(game.scene, game.camera)))];
          const differing = (half) => blurred[half].filter((level, at) => Math.abs(level - sharp[half][at]) > 1).length;
          ({ still: differing(0), moving: differing(1), colors: new Set(sharp[0]).size });
        }`);
        // A copy has one sample a pixel, which shows in the pixels where the scene's edges meet those of other draws.
        expect(still).toBeLessThanOrEqual(setup.samples && MEETS_AT_EDGES.includes(name) ? 150 : 0);
        expect(moving).toBeGreaterThan(200);
        expect(colors).toBeGreaterThan(3);
      },
    );
  });
  return inPage;
}

describe.each(['oldestThree', 'newestThree'])('%s', (site) => {
  const inPage = defineTests(site, GAMES, [{ stencil: true }, { stencil: true, samples: 4 }]);

  test('a frame that uses stencil takes its sub-frames, and each is masked', async () => {
    const { psnr, renders, limitedBy } = await inPage(`{
      const game = kit.game({ stencil: true });
      const { renderer, scene, camera } = game;
      const frame = (${GAMES['stencil that was drawn before']})(game, kit.THREE);
      const masked = scene.children.at(-1);
      game.frames = (pass) => () => frame(() => (pass ? pass.draw(renderer, 1 / 60) : renderer.render(scene, camera)));
      game.score((share) => (masked.position.x = 2 * share - 5), { subframes: 48 });
    }`);
    expect({ renders, limitedBy }).toEqual({ renders: 48, limitedBy: null });
    expect(psnr).toBeGreaterThan(38);
  });

  test.each([0, 4])(
    'with %i samples, a cockpit that was drawn before stays sharp while the camera turns',
    async (samples) => {
      const [cockpit, world] = await inPage((samples) => {
        const game = kit.game({ samples });
        const { renderer, scene, camera } = game;
        const [before, ownCamera] = [new kit.THREE.Scene(), camera.clone()];
        game.box(new kit.THREE.MeshBasicMaterial({ map: kit.stripes() }), before).position.z = 4;
        game.stripedWall();
        renderer.autoClear = false;
        const pass = new zanzo.MotionBlurPass(scene, camera);
        const parts = (drawScene) => {
          renderer.clear();
          renderer.render(before, ownCamera);
          drawScene();
          return [game.read(52, 26, 24, 20), game.read(8, 26, 24, 20)];
        };
        const blurred = [-0.4, -0.2, 0].map((turn) =>
          parts(() => pass.draw(renderer, 1 / 60, (camera.rotation.y = turn))),
        );
        return parts(() => renderer.render(scene, camera)).map((part, at) => kit.worstDifference(part, blurred[2][at]));
      }, samples);
      expect(cockpit).toBeLessThanOrEqual(1);
      expect(world).toBeGreaterThan(30);
    },
  );
});

describe('with outputBufferType', () => {
  defineTests('newestThree', OUTPUT_STAGES, [{ outputBuffer: true }, { outputBuffer: true, samples: 4 }]);
});
