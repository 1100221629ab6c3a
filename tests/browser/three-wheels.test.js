// Things that spin, under the default of one render.
import { describe, expect, test } from 'vitest';
import { expectTrueBlur, useStudio } from '../support/studio.js';

const inPage = useStudio();

/** Each puts a wheel's `geometry` into `axle`, and returns a function that turns it. They run in the page. */
const DRIVES = {
  'a mesh': (T, axle, geometry, material) => {
    const wheel = new T.Mesh(geometry, material);
    axle.add(wheel);
    return (angle) => (wheel.rotation.z = angle);
  },
  'a child of a hub': (T, axle, geometry, material) => {
    const hub = new T.Group().add(new T.Mesh(geometry.translate(-1, 0, 0), material).translateX(1));
    axle.add(hub);
    return (angle) => (hub.rotation.z = angle);
  },
  'an instance': (T, axle, geometry, material) => {
    const wheels = new T.InstancedMesh(geometry, material, 1);
    axle.add(wheels);
    return (angle) => {
      wheels.setMatrixAt(0, new T.Matrix4().makeRotationZ(angle));
      wheels.instanceMatrix.needsUpdate = true;
    };
  },
  'a part of a batch': (T, axle, geometry, material) => {
    const batch = new T.BatchedMesh(1, 2000, 4000, material);
    const id = batch.addInstance(batch.addGeometry(geometry));
    axle.add(batch);
    return (angle) => batch.setMatrixAt(id, new T.Matrix4().makeRotationZ(angle));
  },
  'a skin': (T, axle, geometry, material) => {
    const { count } = geometry.attributes.position;
    geometry.setAttribute('skinIndex', new T.Uint16BufferAttribute(new Uint16Array(4 * count), 4));
    geometry.setAttribute(
      'skinWeight',
      new T.Float32BufferAttribute(
        kit.range(4 * count, (at) => Number(at % 4 === 0)),
        4,
      ),
    );
    const bone = new T.Bone();
    const wheel = new T.SkinnedMesh(geometry, material).add(bone);
    wheel.bind(new T.Skeleton([bone]));
    axle.add(wheel);
    return (angle) => (bone.rotation.z = angle);
  },
};

/** A wheel with a radius of 54 pixels: a chequered disc, five bare spokes, or those in a tyre that has a width. */
function filmWheel({
  drive = 'a mesh',
  shape = 'disc',
  turn,
  slant = 0,
  rolls = false,
  followed = false,
  samples = 0,
}) {
  const film = (drive, shape, turn, slant, rolls, followed, samples) => {
    const T = kit.THREE;
    const studio = kit.studio({ samples });
    const axle = new T.Group().rotateY(slant);
    studio.scene.add(axle);
    const spokes = kit.range(5, (index) =>
      new T.PlaneGeometry(0.5, 2.9)
        .translate(0, 1.45, 0)
        .rotateZ(0.4 * Math.PI * index)
        .toNonIndexed(),
    );
    const corners = spokes.flatMap(({ attributes }) => [...attributes.position.array]);
    const geometry =
      shape === 'disc'
        ? new T.CircleGeometry(3, 96)
        : new T.BufferGeometry().setAttribute('position', new T.Float32BufferAttribute(corners, 3));
    const turns = [
      drive(T, axle, geometry, new T.MeshBasicMaterial(shape === 'disc' ? { map: kit.pattern(1, 1) } : {})),
    ];
    if (shape === 'tyre')
      turns.push(drive(T, axle, new T.TorusGeometry(2.7, 0.3, 8, 64), new T.MeshBasicMaterial({ color: 0x101010 })));
    if (followed) studio.addPosts();
    const pose = (frame) => {
      for (const turnTo of turns) turnTo(0.3 - turn * frame);
      axle.position.x = rolls ? 3 * turn * frame : 0;
      if (followed) studio.camera.position.x = axle.position.x;
    };
    return studio.film(pose, { overSky: !followed });
  };
  return inPage(`(${film})(${DRIVES[drive]}, ...${JSON.stringify([shape, turn, slant, rolls, followed, samples])})`);
}

/** An edge may be softened by a pixel, diagonals included. Shards go farther. */
function expectRound(scores) {
  expectTrueBlur(scores, { gain: 12, mostStrays: 20 });
  expect(scores.overshoot).toBeLessThan(2);
}

describe.each(Object.keys(DRIVES))('a wheel that is %s', (drive) => {
  test('fills the gaps between fast spokes, and stays inside their circle', async () => {
    expectRound(await filmWheel({ drive, shape: 'spokes', turn: 2.1 }));
  });

  test('rolls past', async () => {
    expectRound(await filmWheel({ drive, shape: 'tyre', turn: 0.5, rolls: true }));
  });
});

test.each([
  { shape: 'disc', turn: 2.1 },
  { shape: 'disc', turn: 0.5, rolls: true },
  { shape: 'disc', turn: 1, slant: 1 },
  { shape: 'spokes', turn: 0.5 },
  { shape: 'tyre', turn: 2.1 },
  { shape: 'tyre', turn: 2.1, samples: 4 },
])('a wheel stays round: %j', async (wheel) => {
  expectRound(await filmWheel(wheel));
});

// A path is an arc of a circle, of at most half a turn. That only comes near an ellipse, or a faster spin.
test.each([
  [{ shape: 'spokes', turn: 1, slant: 1 }, 2],
  [{ shape: 'tyre', turn: 1, slant: 1 }, 3],
  [{ shape: 'disc', turn: 2.1, slant: 1 }, 7],
  [{ shape: 'disc', turn: 8 }, 3],
])('%j is blurred, and keeps within %i pixels of its rim', async (wheel, pixels) => {
  const { psnr, psnrOfSharp, overshoot } = await filmWheel(wheel);
  expect(psnr - psnrOfSharp).toBeGreaterThan(9);
  expect(overshoot).toBeLessThanOrEqual(pixels);
});

test('a wheel that the camera follows blurs by its spin, and the posts behind it by their passing', async () => {
  // A tile has one velocity, so the posts spread less beside the wheel.
  expectTrueBlur(await filmWheel({ shape: 'tyre', turn: 0.5, rolls: true, followed: true }), { mostStrays: 80 });
});
