import { describe, expect, test } from 'vitest';
import { useKit } from '../support/browser.js';

const CHEAPEST = { subframes: 1, inBetweens: true };
const PLAIN = { subframes: 48 };

function particles(game, T, material) {
  const position = new T.BufferAttribute(new Float32Array(15), 3);
  const geometry = new T.BufferGeometry().setAttribute('position', position);
  game.scene.add(Object.assign(new T.Points(geometry, new T.PointsMaterial(material)), { frustumCulled: false }));
  return (share) => {
    for (let index = 0; index < 5; index++) position.setXYZ(index, (index - 2) * 0.8 * share, 1.5 * index - 3, 0);
    position.needsUpdate = true;
  };
}

/** Scenes whose `pose(share)` moves something. They run in the page. */
const MOVERS = {
  particles: `(game, T) => (${particles})(game, T, { size: 2 })`,
  'a batch': ({ scene }, T) => {
    const batch = new T.BatchedMesh(4, 99, 99, new T.MeshBasicMaterial());
    const shape = batch.addGeometry(new T.BoxGeometry(1.5, 1.5, 0.1));
    const ids = kit.range(4, () => batch.addInstance(shape));
    scene.add(batch.deleteInstance(ids.shift()));
    return (share) =>
      ids.forEach((id) => batch.setMatrixAt(id, new T.Matrix4().makeTranslation((id - 1.7) * share, 2 * id - 4, id)));
  },
  'a blade that turns by 340° a frame': ({ box }) => {
    const blade = box();
    blade.scale.set(3, 0.3, 0.1);
    return (share) => blade.rotation.set(0.3, 0, 5.93 * share);
  },
  // Versions without `pivot` turn it about its origin.
  'a door on a pivot': ({ box }, T) => {
    const door = Object.assign(box(), { pivot: new T.Vector3(3, 0, 0) });
    return (share) => (door.rotation.z = 0.9 * share);
  },
};

describe.each(['oldestThree', 'newestThree'])('%s', (site) => {
  const inPage = useKit(undefined, site);
  const score = async (mover, options) =>
    inPage(`{
      const game = kit.game();
      const pose = (${MOVERS[mover]})(game, kit.THREE);
      game.score(pose, ${JSON.stringify(options)}, 3).psnr;
    }`);

  test.each(Object.keys(MOVERS))('%s: sub-frames match the mean of sharp frames', async (mover) => {
    expect(await score(mover, { subframes: 96 })).toBeGreaterThan(38);
  });

  test.each([
    ['particles', 6],
    ['a batch', 8],
    ['a blade that turns by 340° a frame', -0.1],
  ])('%s: the cheapest blur gains %f dB over none', async (mover, gain) => {
    expect(await score(mover, CHEAPEST)).toBeGreaterThan((await score(mover, { subframes: 1 })) + gain);
  });

  test.each(['default', CHEAPEST, PLAIN])(
    '%j: a shift of the origin changes no pixel of a moving frame',
    async (options) => {
      const { worst, blur } = await inPage((options) => {
        const game = kit.game();
        game.stripedWall();
        const world = new kit.THREE.Group().add(...game.scene.children, game.sun.target);
        game.scene.add(world);
        const [shifted, steady] = [64, 0].map((shift) => {
          const frame = game.frames(game.blur(options));
          for (const index of [-3, -2, -1, 0])
            frame((game.camera.position.x = index + (world.position.x = index < 0 ? shift : 0)));
          return game.read();
        });
        const sharp = game.read(game.frames(null)());
        return { worst: kit.worstDifference(shifted, steady), blur: kit.worstDifference(sharp, steady) };
      }, options);
      expect(worst).toBeLessThanOrEqual(1);
      expect(blur).toBeGreaterThan(30);
    },
  );

  test.each(['a cut at speed', 'a removed instance', 'a teleported instance', 'a resize', 'a paused callback'])(
    '%s is one sharp render',
    async (event) => {
      const result = await inPage((event) => {
        const { THREE } = kit;
        const game = kit.game();
        const { camera } = game;
        const coins = new THREE.InstancedMesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial(), 3);
        const place = (...xs) => {
          xs.forEach((x, index) => coins.setMatrixAt(index, new THREE.Matrix4().makeTranslation(x, 0, 0)));
          coins.count = xs.length;
          coins.instanceMatrix.needsUpdate = true;
        };
        const pass = game.blur();
        const frame = game.frames(pass);
        const pose = (offset) => (coins.position.setY(60 * offset), { pixelsPerSecond: 0 });
        const play = {
          'a cut at speed': (index) => camera.position.set(index < 0 ? 0 : 3, 0, 10 - 0.5 * index),
          'a removed instance': (index) => (index < 0 ? place(-2, 0, 2) : place(0, 2)),
          'a teleported instance': (index) => place(-2, index, 2) ?? (index < 0 || pass.teleport(coins, 1)),
          'a resize': (index) => Object.assign(camera, { aspect: 1.8 + 0.3 * index }).updateProjectionMatrix(),
          'a paused callback': () => (pass.pose = pose),
        }[event];
        place(-2, 0, 2);
        game.scene.add(coins);
        for (const index of [-3, -2, -1, 0]) frame(play(index), (game.renders = 0));
        return [game.renders, kit.worstDifference(game.read(), game.read(game.frames(null)()))];
      }, event);
      expect(result).toEqual([1, 0]);
    },
  );

  test.each(['default', CHEAPEST, PLAIN, {}].flatMap((options) => [0, 1].map((speed) => [options, speed])))(
    '%j: an object that opts out and moves by %i is sharp before a world that streaks',
    async (options, speed) => {
      const [onCar, onWall] = await inPage(
        (options, speed) => {
          const game = kit.game();
          game.stripedWall();
          const car = game.box(new kit.THREE.MeshBasicMaterial({ map: kit.stripes() }));
          car.scale.set(4, 1.5, 0.1);
          car.userData.motionBlur = false;
          const frame = game.frames(game.blur(options));
          for (const index of [-2, -1, 0]) frame((car.position.x = speed * (game.camera.position.x = index)));
          const parts = () => [game.read(40, 28, 48, 16), game.read(40, 60, 48, 4)];
          const [blurred, sharp] = [parts(), parts(game.frames(null)())];
          return blurred.map((part, index) => kit.worstDifference(part, sharp[index]));
        },
        options,
        speed,
      );
      expect(onCar).toBeLessThanOrEqual(1);
      expect(onWall).toBeGreaterThan(30);
    },
  );

  test.each([CHEAPEST, {}])('a long exposure does not smear a ball through its wall, with %j', async (options) => {
    const { beyond, streak } = await inPage((options) => {
      const game = kit.game();
      const ball = game.box();
      ball.scale.z = 0.001;
      const frame = game.frames(Object.assign(game.blur(options), { exposure: 2.4 / 60 }));
      const lit = (levels) => levels.flatMap((level, x) => (level > levels[0] + 8 ? [x] : []));
      const rows = [4, 3, 2, 1, 0, 1, 2, 3].map((away) => lit(game.row(36, frame((ball.position.x = 2 * away - 4)))));
      const wall = lit(game.row(36, game.frames(null)((ball.position.x = -4))))[0];
      return { beyond: wall - Math.min(...rows.flat()), streak: rows.at(-1).length };
    }, options);
    expect(beyond).toBeLessThanOrEqual(0);
    expect(streak).toBeGreaterThan(40);
  });

  test('GhostPass draws through a matrix of NaN, as three does', async () => {
    const worst = await inPage(() => {
      const { frame, read, sharp } = kit.gameWith('GhostPass');
      [-2, 0].forEach(frame);
      return [NaN, 2].map((x) => kit.worstDifference(read(frame(x)), sharp()));
    });
    expect(Math.max(...worst)).toBeLessThanOrEqual(1);
  });
});
