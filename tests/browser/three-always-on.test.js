import { describe, expect, test } from 'vitest';
import { useKit } from '../support/browser.js';
import { decode, range } from '../support/reference.js';

const inPage = useKit('swiftshader', 'newestThree');

const CHEAPEST = { subframes: 1, inBetweens: true };
/** As source text, since JSON has no Infinity. */
const BUDGETS = { cheapest: JSON.stringify(CHEAPEST), default: '{}', unlimited: '{ budget: Infinity }' };

describe('with no options', () => {
  /** A bar, 2 px wide, runs to and fro at 18 px a frame. `event` is what else happens in each frame. */
  const playBar = (setup, event) =>
    inPage(
      async (setup, event) => {
        const game = kit.game(setup);
        const [bar, bullet] = [game.box(), game.box()];
        bar.scale.set(1 / 9, 1, 0.001);
        bullet.scale.setScalar(0.1);
        bullet.position.y = 3;
        game.renderer.setClearColor(0);
        bar.onAfterRender = () => kit.spin(12);
        const frame = game.frames(new zanzo.MotionBlurPass(game.scene, game.camera));
        const log = [];
        for (let index = 0; index < 40; index++) {
          if (event === 'a fast bullet') bullet.position.x = 6 * Math.sin(1.5 * index);
          if (event === 'a resize') game.setSize(128 + (index % 2), 72);
          bar.position.x = 2 * (Math.abs((index % 10) - 5) - 2.5);
          game.renders = 0;
          frame();
          log.push({ renders: game.renders, streak: game.row(36).filter((red) => red > 8).length - 2 });
          await kit.nextTask();
        }
        return log.slice(2);
      },
      setup,
      event,
    );

  test.each([
    [{}, 'nothing'],
    [{ samples: 4 }, 'nothing'],
    [{ host: 'three', samples: 4 }, 'nothing'],
    [{}, 'a fast bullet'],
    [{}, 'a resize'],
  ])('a scene of 12 ms (%j, with %s) has its whole streak in every frame, from one render', async (setup, event) => {
    const log = await playBar(setup, event);
    expect(Math.min(...log.map(({ streak }) => streak))).toBeGreaterThanOrEqual(7);
    expect(Math.max(...log.map(({ streak }) => streak))).toBeLessThanOrEqual(11);
    expect(Math.max(...log.map(({ renders }) => renders))).toBe(1);
  });

  test.each([{}, { samples: 4 }, { host: 'three' }, { reversed: true }])(
    '%j: a turning camera and a mover match the mean of the half frame around their time',
    async (setup) => {
      const { blurred, sharp } = await inPage((setup) => {
        const game = kit.game(setup);
        game.stripedWall();
        const mover = game.box(new kit.THREE.MeshBasicMaterial({ color: 0xff8030 }));
        const pose = (share) => mover.position.set(0, 1.5 * share, 0) && (game.camera.rotation.y = 0.15 * share);
        const plain = game.frames(null);
        const at = (frame, share) => game.read(frame(pose(share)));
        const exact = kit.meanOfLight(kit.range(64, (index) => at(plain, (index + 0.5) / 128 - 0.25)));
        const frame = game.frames(new zanzo.MotionBlurPass(game.scene, game.camera));
        const [blurred, sharp] = [[-2, -1, 0].map((share) => at(frame, share)).at(-1), at(plain, 0)];
        return { blurred: kit.movingPsnr(blurred, exact, sharp), sharp: kit.movingPsnr(sharp, exact, sharp) };
      }, setup);
      expect(blurred).toBeGreaterThan(Math.max(sharp + 10, 30));
    },
  );

  test.each([{}, { samples: 4 }, { host: 'three' }])(
    '%j: scenery that the camera circles throws no halo on the sky, which moves faster',
    async (setup) => {
      const halo = await inPage((setup) => {
        const game = kit.game(setup);
        game.box();
        const at = (frame, share) => {
          game.camera.position.setFromCylindricalCoords(10, 0.3 * share, 0);
          game.camera.lookAt(0, 0, 0);
          return game.read(frame());
        };
        const plain = game.frames(null);
        const exact = kit.meanOfLight(kit.range(32, (index) => at(plain, (index + 0.5) / 64 - 0.25)));
        const frame = game.frames(game.blur('default'));
        const blurred = [-2, -1, 0].map((share) => at(frame, share)).at(-1);
        // An edge may be off by its own pixel.
        const isSky = (at) => [-4, 0, 4, -4 * 128, 4 * 128].every((step) => exact[at + step] < exact[0] + 0.5);
        return Math.max(...blurred.flatMap((level, at) => (at % 4 === 0 && isSky(at) ? level - exact[at] : [])));
      }, setup);
      expect(Math.abs(halo)).toBeLessThanOrEqual(1);
    },
  );
});

test.each([0, 4].flatMap((samples) => [0.7, 2.3, 4.6].flatMap((step) => [0, 90].map((turn) => [samples, step, turn]))))(
  'with %i samples, a black square that moves by %f at %i° has even ramps, and no outline',
  async (samples, step, turn) => {
    const line = await inPage(
      (samples, step, turn) => {
        const game = kit.game({ samples });
        game.renderer.setClearColor(0xffffff);
        const square = game.box(new kit.THREE.MeshBasicMaterial({ color: 0 }));
        square.scale.set(1.5, 1.5, 0.001);
        const frame = game.frames(game.blur({ subframes: 1, inBetweens: true, shutter: 0.5 }));
        for (const share of [-2, -1, 0]) frame((square.position[turn ? 'y' : 'x'] = 0.53 + step * share));
        return turn ? kit.range(72, (y) => game.pixel(64, y)[0]) : game.row(36).slice(28, 100);
      },
      samples,
      step,
      turn,
    );
    const covered = (pixel) =>
      range(256).filter((at) => Math.abs((pixel + 0.5 - 36) / 9 - 0.53 + (step * (at + 0.5)) / 512) < 1.5).length / 256;
    const errors = line.map((level, pixel) => Math.abs(1 - decode(level / 255) - covered(pixel)));
    // Half a tap, and the edge's own pixel.
    expect(Math.max(...errors)).toBeLessThan(1 / 24 + 0.8 / (4.5 * step));
    const darkest = line.indexOf(Math.min(...line));
    expect(line.slice(darkest)).toEqual(line.slice(darkest).toSorted((a, b) => a - b));
    expect(line.slice(0, darkest)).toEqual(line.slice(0, darkest).toSorted((a, b) => b - a));
  },
);

/** Things that go with the camera, and fill the middle of the view. They run in the page. */
const FOLLOWED = {
  'a hero': (T, map) => new T.Mesh(new T.BoxGeometry(3, 3, 1), new T.MeshBasicMaterial({ map })),
  'a hero whose vertex shader is patched': (T, map) => {
    const material = new T.MeshBasicMaterial({ map });
    material.onBeforeCompile = (shader) => {
      shader.vertexShader = shader.vertexShader.replace('#include <begin_vertex>', '$&\ntransformed *= 3.0;');
    };
    return new T.Mesh(new T.BoxGeometry(), material);
  },
  'a transparent hero': (T, map) =>
    new T.Mesh(new T.BoxGeometry(3, 3, 1), new T.MeshBasicMaterial({ map, transparent: true })),
  'a sprite': (T, map) => Object.assign(new T.Sprite(new T.SpriteMaterial({ map })), { size: 3 }),
  'a HUD': (T, map) =>
    new T.Mesh(
      new T.PlaneGeometry(3, 3),
      new T.MeshBasicMaterial({ map, transparent: true, depthTest: false, depthWrite: false }),
    ),
  'a full-screen quad': (T) =>
    Object.assign(
      new T.Mesh(
        new T.PlaneGeometry(2, 2),
        new T.ShaderMaterial({
          vertexShader: 'void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }',
          fragmentShader: `void main() {
            gl_FragColor = vec4(vec3(mod(gl_FragCoord.x, 2.0) - 0.5), distance(gl_FragCoord.xy, vec2(64, 36)) < 16.0);
          }`,
          transparent: true,
          depthTest: false,
        }),
      ),
      { frustumCulled: false, staysInWorld: true },
    ),
};

describe.each(Object.keys(BUDGETS))('with the %s budget', (budget) => {
  test.each(Object.keys(FOLLOWED))('%s that goes with the camera is sharp, and the world is not', async (name) => {
    const { middle, beside } = await inPage(`{
      const game = kit.game();
      game.stripedWall();
      const thing = (${FOLLOWED[name]})(kit.THREE, kit.stripes());
      thing.scale.setScalar(thing.size ?? 1);
      game.scene.add(thing);
      const frame = game.frames(new zanzo.MotionBlurPass(game.scene, game.camera, ${BUDGETS[budget]}));
      for (const x of [-6, -3, 0]) frame((game.camera.position.x = x), thing.staysInWorld || (thing.position.x = x));
      const parts = () => [game.read(54, 26, 20, 20), game.read(8, 26, 20, 20)];
      const [blurred, sharp] = [parts(), parts(game.frames(null)())];
      ({ middle: kit.worstDifference(blurred[0], sharp[0]), beside: kit.worstDifference(blurred[1], sharp[1]) });
    }`);
    expect(middle).toBeLessThanOrEqual(1);
    expect(beside).toBeGreaterThan(30);
  });
});

test('glass stays as it is while a mover passes behind it', async () => {
  const [onPane, offPane] = await inPage(() => {
    const game = kit.game();
    const mover = game.box();
    mover.scale.set(4, 2, 0.1);
    const pane = game.box(new kit.THREE.MeshBasicMaterial({ map: kit.stripes(), transparent: true, opacity: 0.5 }));
    Object.assign(pane.material, { depthWrite: false });
    pane.position.z = 2;
    const frame = game.frames(game.blur('default'));
    for (const x of [-2, -1, 0]) frame((mover.position.x = x));
    const parts = () => [game.read(56, 30, 16, 12), game.read(88, 30, 16, 12)];
    const [blurred, sharp] = [parts(), parts(game.frames(null)())];
    return blurred.map((part, index) => kit.worstDifference(part, sharp[index]));
  });
  expect(onPane).toBeLessThanOrEqual(1);
  expect(offPane).toBeGreaterThan(30);
});

test('a mover whose level of detail changes during the exposure is smeared', async () => {
  const [smeared, sharp] = await inPage(() =>
    [true, false].map((inBetweens) => {
      const game = kit.game();
      const levels = new kit.THREE.LOD();
      for (const distance of [0, 10.2]) levels.addLevel(game.box(undefined, levels), distance);
      game.scene.add(levels);
      const pose = (share) => levels.position.set(2 * (share - 1), 0, 0.8 * (share - 1));
      return game.score(pose, { subframes: 1, inBetweens, phase: 'end' }).psnr;
    }),
  );
  expect(smeared).toBeGreaterThan(sharp + 10);
});

test.each(['default', CHEAPEST, {}, { subframes: 4 }])('%j leaves its depth to later renders', async (options) => {
  const reds = await inPage((options) => {
    const game = kit.game();
    const [mover, post] = [game.box(), game.box()];
    mover.scale.x = 2;
    post.position.set(-5, 2.5, 0);
    const later = new kit.THREE.Scene();
    game.box(new kit.THREE.MeshBasicMaterial({ color: 0x400000 }), later).scale.set(20, 20, 0.1);
    const frame = game.frames(game.blur(options));
    for (const x of [-2, -1, 0]) frame((mover.position.x = x));
    game.renderer.autoClear = false;
    game.renderer.render(later, game.camera);
    return [game.pixel(60, 36), game.pixel(14, 60), game.pixel(110, 10)].map(([red]) => red);
  }, options);
  expect(reds).toEqual([255, 255, 0x40]);
});

describe('memory', () => {
  test.each([
    [0, 24],
    [4, 56],
  ])(
    'with %i samples, the default holds at most %i bytes a pixel, and none after a long rest',
    async (samples, most) => {
      const [moving, resting] = await inPage((samples) => {
        const game = kit.game({ samples });
        const [mover, pass] = [game.box(), game.blur('default')];
        const frame = game.frames(pass);
        for (const x of [0, 1, 2]) frame((mover.position.x = x));
        const moving = pass.stats.bytes / (128 * 72);
        kit.range(301, frame);
        return [moving, pass.stats.bytes];
      }, samples);
      expect(moving).toBeGreaterThan(8);
      expect(moving).toBeLessThanOrEqual(most);
      expect(resting).toBe(0);
    },
  );

  test.each([
    [3, { inBetweens: true, subframes: 1 }],
    [2, { inBetweens: false, subframes: 1 }],
    [0, { inBetweens: false, subframes: 1 }],
  ])('with room for %i full-size textures, frames fall back to %j', async (room, expected) => {
    const { stats, lit } = await inPage((room) => {
      const game = kit.game();
      const { gl } = game;
      const held = new Set();
      for (const method of ['texStorage2D', 'texImage2D']) {
        gl[method] = (...args) => {
          for (const texture of held) if (!gl.isTexture(texture)) held.delete(texture);
          if (args[3] === 128 && held.size === room) return;
          if (args[3] === 128) held.add(gl.getParameter(gl.TEXTURE_BINDING_2D));
          WebGL2RenderingContext.prototype[method].apply(gl, args);
        };
      }
      const [mover, pass] = [game.box(), game.blur({ spacing: 0.5 })];
      const frame = game.frames(pass);
      const lit = [0, 1, 2, 3].map(
        (x) => game.row(36, frame((mover.position.x = x))).filter((red) => red > 200).length,
      );
      return { stats: pass.stats, lit };
    }, room);
    expect(stats).toMatchObject({ ...expected, limitedBy: 'memory' });
    expect(Math.min(...lit)).toBeGreaterThan(12);
  });
});
