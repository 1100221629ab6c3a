// The pictures of MotionBlurPass with no options, against the mean of many plain renders around the frame's time.
import { describe, expect, test } from 'vitest';
import { expectTrueBlur, useStudio } from '../support/studio.js';

const inPage = useStudio();

/** Films a shot, which builds its scene in the page and returns the function that poses it for a frame. */
const film = (shot, { setup = {}, region = () => true, ...rest } = {}) =>
  inPage(`{
    const studio = kit.studio(${JSON.stringify(setup)});
    studio.film((${shot})(studio, kit.THREE), { region: ${region}, ...${JSON.stringify(rest)} });
  }`);

test.each(['camera', 'pole'])('a thin pole is one even band in a long streak of the %s', async (mover) => {
  const { levels, length } = await inPage((mover) => {
    const studio = kit.studio();
    studio.scene.background.set(0);
    studio.setSize(1280, 720);
    const pole = studio.card(4 / 90, 20, 0xffffff);
    const draw = studio.frames(new zanzo.MotionBlurPass(studio.scene, studio.camera));
    const step = 2;
    for (const frame of [-3, -2, -1, 0]) draw(((mover === 'pole' ? pole : studio.camera).position.x = step * frame));
    const rows = kit.range(16, (index) => studio.row(352 + index));
    const levels = rows[0].map((_, x) => rows.reduce((sum, row) => sum + kit.decode(row[x] / 255), 0) / 16);
    return { levels, length: (90 * step) / 2 };
  }, mover);
  const [band, light] = [levels.slice(640 - length / 2 + 4, 640 + length / 2 - 4), 4 / length];
  expect(Math.min(...band)).toBeGreaterThan(0.5 * light);
  expect(Math.max(...band)).toBeLessThan(1.5 * light);
  expect(levels.filter((level, x) => level > 0 && Math.abs(x - 639.5) > length / 2 + 4)).toEqual([]);
});

const STILL_THINGS = {
  'posts under a camera that slides': (studio) => {
    studio.addPosts(2);
    return (frame) => (studio.camera.position.x = 1.2 * frame);
  },
  'beams under a camera that rises': (studio) => {
    for (const y of [-2, 0, 2]) studio.card(30, 0.4, 0xffffff, [0, y, 0]);
    return (frame) => (studio.camera.position.y = 1.5 * frame);
  },
  'a fence that writes no depth': (studio) => {
    studio.card(60, 4, { map: kit.pattern(30, 1, { gaps: true }), transparent: true, depthWrite: false });
    return (frame) => (studio.camera.position.x = 1.2 * frame);
  },
  'a fence with an alpha test': (studio) => {
    studio.card(60, 4, { map: kit.pattern(30, 1, { gaps: true }), alphaTest: 0.5 });
    return (frame) => (studio.camera.position.x = 1.2 * frame);
  },
  'a fence before a far wall': (studio) => {
    studio.card(200, 100, 0xc0a060, [0, 0, -60]);
    studio.card(60, 4, { map: kit.pattern(30, 1, { gaps: true }), transparent: true, depthWrite: false });
    return (frame) => (studio.camera.position.x = 1.2 * frame);
  },
  'an opaque sign that writes no depth': (studio) => {
    studio.card(4, 3, { map: kit.pattern(2, 1), depthWrite: false });
    return (frame) => (studio.camera.position.x = 1.2 * frame);
  },
  'a backdrop that is nearer than the posts drawn over it': (studio) => {
    studio.card(30, 2, { map: kit.pattern(10, 1), depthTest: false }, [0, 0, -3]).renderOrder = -1;
    studio.addPosts();
    return (frame) => (studio.camera.position.x = 1.2 * frame);
  },
  'a sprite that writes no depth': (studio, T) => {
    const sprite = new T.Sprite(new T.SpriteMaterial({ map: kit.pattern(2, 1), depthWrite: false }));
    sprite.scale.set(4, 3, 1);
    studio.scene.add(sprite);
    return (frame) => (studio.camera.position.x = 1.2 * frame);
  },
  'quads that a shader places': (studio, T) => {
    const geometry = Object.assign(new T.InstancedBufferGeometry().copy(new T.PlaneGeometry()), { instanceCount: 15 });
    const material = new T.ShaderMaterial({
      vertexShader: `void main() {
        vec3 place = vec3(3 * (gl_InstanceID % 5) - 6, 2 * (gl_InstanceID / 5) - 2, -20);
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position + place, 1.0);
      }`,
      fragmentShader: 'void main() { gl_FragColor = vec4(1.0); }',
    });
    studio.scene.add(Object.assign(new T.Mesh(geometry, material).translateZ(20), { frustumCulled: false }));
    return (frame) => (studio.camera.position.x = 1.2 * frame);
  },
  'see-through splats under a camera that turns': (studio, T) => {
    const geometry = Object.assign(new T.InstancedBufferGeometry().copy(new T.PlaneGeometry()), { instanceCount: 15 });
    const material = new T.ShaderMaterial({
      vertexShader: `void main() {
        vec3 place = vec3(3 * (gl_InstanceID % 5) - 6, 2 * (gl_InstanceID / 5) - 2, 0);
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position + place, 1.0);
      }`,
      fragmentShader: 'void main() { gl_FragColor = vec4(1.0, 1.0, 1.0, 0.8); }',
      transparent: true,
      depthWrite: false,
    });
    studio.scene.add(Object.assign(new T.Mesh(geometry, material), { frustumCulled: false }));
    return (frame) => (studio.camera.rotation.y = 0.1 * frame);
  },
  'a mesh that a patched shader moves and swells': (studio) => {
    studio.card(1, 1, { map: kit.pattern(2, 1) }, [-2, 0, 0]).material.onBeforeCompile = (shader) => {
      shader.vertexShader = shader.vertexShader.replace(
        '#include <begin_vertex>',
        '$&\ntransformed = 4.0 * transformed + vec3(2, 0, 1);',
      );
    };
    return (frame) => (studio.camera.position.x = 1.2 * frame);
  },
};

test.each(Object.keys(STILL_THINGS))('what passes by spreads over the sky: %s', async (name) => {
  expectTrueBlur(await film(STILL_THINGS[name]));
});

test('a floor that writes no depth streaks under a camera that slides', async () => {
  const shot = (studio) => {
    studio.card(80, 30, { map: kit.pattern(10, 1), depthWrite: false }, [0, -3, -6]).rotateX(-Math.PI / 2);
    for (const x of [-6, -2, 2, 6]) studio.card(0.8, 8, 0x803018, [x, 1, -2]);
    return (frame) => (studio.camera.position.x = 1.2 * frame);
  };
  // A tile has one velocity, so the posts spread less where they cross the horizon.
  expectTrueBlur(await film(shot), { mostStrays: 50 });
});

const MOVERS = {
  'a label that writes no depth': (studio) => {
    const label = studio.card(4, 2, { map: kit.pattern(2, 1), transparent: true, depthWrite: false });
    return (frame) => (label.position.x = 1.5 * frame);
  },
  'a label that ignores depth, behind a wall': (studio) => {
    studio.card(30, 20, 0x206020, [0, 0, 2]);
    const label = studio.card(4, 2, { map: kit.pattern(2, 1), transparent: true, depthTest: false });
    return (frame) => (label.position.x = 1.5 * frame);
  },
  'a label with its alpha in a map of its own': (studio) => {
    const label = studio.card(6, 3, { alphaMap: kit.pattern(1, 1), transparent: true, depthWrite: false });
    return (frame) => (label.position.x = 1.5 * frame);
  },
  'a turned sprite off its centre': (studio, T) => {
    const sprite = new T.Sprite(new T.SpriteMaterial({ map: kit.pattern(2, 1), rotation: 0.5 }));
    sprite.scale.set(4, 2, 1);
    sprite.center.set(0.1, 0.8);
    studio.scene.add(sprite);
    return (frame) => (sprite.position.x = 1.5 * frame);
  },
  'a sprite of a fixed size': (studio, T) => {
    const sprite = new T.Sprite(new T.SpriteMaterial({ map: kit.pattern(2, 1), sizeAttenuation: false }));
    sprite.scale.set(0.4, 0.2, 1);
    studio.scene.add(sprite);
    return (frame) => sprite.position.set(frame, frame, 0);
  },
  'an opaque sign that writes no depth': (studio) => {
    const sign = studio.card(4, 2, { map: kit.pattern(2, 1), depthWrite: false });
    return (frame) => (sign.position.x = 1.5 * frame);
  },
  'a glow': (studio, T) => {
    const glow = studio.card(2, 2, {
      color: 0xff8000,
      blending: T.AdditiveBlending,
      transparent: true,
      depthWrite: false,
    });
    return (frame) => (glow.position.x = 1.5 * frame);
  },
  'a cloud of points': (studio, T) => {
    const geometry = new T.BufferGeometry().setFromPoints(
      kit.range(5, (index) => new T.Vector3(2 * index - 4, index - 2, 0)),
    );
    const points = new T.Points(geometry, new T.PointsMaterial({ size: 1.5 }));
    studio.scene.add(points);
    return (frame) => (points.position.x = 1.5 * frame);
  },
  'a cloud of points that the game moves one by one': (studio, T) => {
    const geometry = new T.BufferGeometry().setAttribute('position', new T.BufferAttribute(new Float32Array(15), 3));
    const material = new T.PointsMaterial({ size: 1.5, transparent: true, depthWrite: false });
    studio.scene.add(Object.assign(new T.Points(geometry, material), { frustumCulled: false }));
    return (frame) => {
      for (let index = 0; index < 5; index++)
        geometry.attributes.position.setXY(index, 2.5 * index - 5, (index % 2 ? 1.5 : -1.5) * frame);
      geometry.attributes.position.needsUpdate = true;
    };
  },
  'a mirrored label': (studio) => {
    const label = studio.card(4, 2, { map: kit.pattern(2, 1), transparent: true, depthWrite: false });
    label.scale.x = -1;
    return (frame) => (label.position.x = 1.5 * frame);
  },
  'a see-through instance': (studio, T) => {
    const material = new T.MeshBasicMaterial({
      map: kit.pattern(2, 1, { gaps: true }),
      transparent: true,
      depthWrite: false,
    });
    const puffs = new T.InstancedMesh(new T.PlaneGeometry(6, 2), material, 1);
    studio.scene.add(Object.assign(puffs, { frustumCulled: false }));
    return (frame) => (
      puffs.setMatrixAt(0, new T.Matrix4().makeTranslation(1.5 * frame, 0, 0)),
      (puffs.instanceMatrix.needsUpdate = true)
    );
  },
  'a mesh with a see-through part': (studio, T) => {
    const crate = studio.add(new T.BoxGeometry(3, 3, 3), 0);
    const glass = new T.MeshBasicMaterial({
      map: kit.pattern(2, 1),
      transparent: true,
      opacity: 0.8,
      depthWrite: false,
    });
    crate.material = kit.range(6, (side) => (side === 4 ? glass : new T.MeshBasicMaterial({ color: 0xff8030 })));
    crate.rotation.y = 0.5;
    return (frame) => (crate.position.y = 1.5 * frame);
  },
  'a cut-out whose map has an offset': (studio) => {
    const map = kit.pattern(2, 1, { gaps: true });
    map.offset.x = 0.5;
    const crate = studio.card(6, 3, { map, transparent: true, depthWrite: false });
    return (frame) => (crate.position.x = 1.5 * frame);
  },
};

test.each(Object.keys(MOVERS))('%s streaks as it moves', async (name) => {
  expectTrueBlur(await film(MOVERS[name]));
});

describe.each(['Sprite', 'Mesh'])('a label that is a %s, and that the camera circles', (kind) => {
  test.each([{ depthWrite: false }, { depthTest: false }])(
    'stays sharp with %j, and the town does not',
    async (look) => {
      const shot = `(studio, T) => {
      studio.addPosts(-8);
      const look = { map: kit.pattern(8, 2), transparent: true, ...${JSON.stringify(look)} };
      const label = ${kind === 'Sprite'} ? new T.Sprite(new T.SpriteMaterial(look)) : studio.card(1, 1, look);
      label.scale.set(4, 1, 1);
      studio.scene.add(label);
      return (frame) => {
        studio.camera.position.setFromCylindricalCoords(10, 0.15 * frame, 0);
        studio.camera.rotation.y = label.rotation.y = 0.15 * frame;
      };
    }`;
      const label = await film(shot, {
        region: (x, y) => Math.abs(x - 127.5) < 36 && Math.abs(y - 71.5) < 9,
        count: 4,
      });
      expect(label.glaring).toBe(0);
      expectTrueBlur(await film(shot));
    },
  );
});

describe('water behind a window', () => {
  const shot = (fishZ, depthWrite, opacity = 0.7) => `(studio) => {
    studio.card(16, 5, { color: 0x00c0a0, transparent: true, opacity: ${opacity}, depthWrite: ${depthWrite} }, [0, 0, -1]);
    studio.card(3, 3, { color: 0xff0000, transparent: true, opacity: 0.3, depthWrite: ${depthWrite} }, [4, 0, 1]);
    const fish = studio.card(1.5, 1.5, 0xffffff, [0, 0, ${fishZ}]);
    return (frame) => (fish.position.x = 1.5 * frame - 3);
  }`;

  test.each([0, 2].flatMap((z) => [true, false].map((depthWrite) => [z, depthWrite])))(
    'stays as it is while a fish at z = %i crosses it, with depthWrite: %s',
    async (...args) => expectTrueBlur(await film(shot(...args))),
  );

  test('lets a fish streak under it if it is clear', async () => {
    expectTrueBlur(await film(shot(-2, false, 0.4)));
  });

  // A pixel has one velocity, and murky water keeps its own.
  test.each([true, false])(
    'is no worse than sharp over a fish if it is murky, with depthWrite: %s',
    async (depthWrite) => {
      const { psnr, psnrOfSharp, glaring, glaringOfSharp } = await film(shot(-2, depthWrite));
      expect(psnr).toBeGreaterThanOrEqual(psnrOfSharp);
      expect(glaring).toBeLessThanOrEqual(glaringOfSharp);
    },
  );
});

describe('morph targets', () => {
  const shot = ({ relative = false, normals = false, moves = false, skinned = false, targets = 1 }) => `(studio, T) => {
    const geometry = new T.PlaneGeometry(3, 2);
    const target = (x, y) => (${relative} ? new T.PlaneGeometry(0, 0) : geometry.clone()).translate(x, y, 0).attributes.position;
    geometry.morphAttributes.position = kit.range(${targets}, (index) => (index % 2 ? target(0, 8) : target(8, 0)));
    if (${normals}) geometry.morphAttributes.normal = kit.range(${targets}, () => geometry.attributes.normal);
    geometry.morphTargetsRelative = ${relative};
    const mesh = new T[${skinned} ? 'SkinnedMesh' : 'Mesh'](geometry, new T.MeshBasicMaterial({ map: kit.pattern(2, 1) }));
    studio.scene.add(mesh);
    const bone = new T.Bone();
    if (${skinned}) {
      geometry.setAttribute('skinIndex', new T.Uint16BufferAttribute(new Uint16Array(16), 4));
      geometry.setAttribute('skinWeight', new T.Float32BufferAttribute(kit.range(16, (at) => Number(at % 4 === 0)), 4));
      mesh.add(bone).bind(new T.Skeleton([bone]));
    }
    return (frame) => {
      mesh.morphTargetInfluences.fill(0.15 * frame + 0.1, -2);
      (${skinned} ? bone : mesh).position.y = ${moves} ? -frame : 0;
    };
  }`;

  test.each([
    {},
    { relative: true },
    { normals: true, targets: 12 },
    { moves: true },
    { skinned: true },
    { skinned: true, moves: true },
  ])('streak: %j', async (kind) => expectTrueBlur(await film(shot(kind))));
});

test.each(['mediump', 'lowp'])("with precision: '%s', a mover and the scenery streak", async (precision) => {
  const shot = (studio) => {
    studio.addPosts(-8);
    const crate = studio.card(2, 2, { map: kit.pattern(1, 1) });
    return (frame) => ((crate.position.y = frame), (studio.camera.position.x = frame));
  };
  expectTrueBlur(await film(shot, { setup: { precision } }));
});

describe('instances', () => {
  /** The upper of two instances moves from the frame `from` on. `partial` uploads only that one. */
  const shot = (from, partial) => `(studio, T) => {
    const pair = new T.InstancedMesh(new T.PlaneGeometry(2, 2), new T.MeshBasicMaterial({ map: kit.pattern(1, 1) }), 2);
    pair.frustumCulled = false;
    pair.setMatrixAt(0, new T.Matrix4().makeTranslation(0, -2, 0));
    studio.scene.add(pair);
    let last;
    return (frame) => {
      const x = 1.5 * Math.max(frame, ${from});
      if (x === last) return;
      pair.setMatrixAt(1, new T.Matrix4().makeTranslation((last = x), 2, 0));
      if (${partial} && pair.instanceMatrix.version > 0) pair.instanceMatrix.addUpdateRange(16, 16);
      pair.instanceMatrix.needsUpdate = true;
    };
  }`;

  test('streak when the game uploads only the one that moves', async () => {
    expectTrueBlur(await film(shot(-9, true)));
  });

  // Their first step is not remembered, and the second could be a jump.
  test('streak from their third step after a rest', async () => {
    expectTrueBlur(await film(shot(-3, false), { first: -10 }));
  });
});

test.each([
  ['slides', (studio) => (studio.addPosts(), (frame) => (studio.camera.position.x = 2 * frame))],
  ['turns', (studio) => (studio.addPosts(), (frame) => (studio.camera.rotation.y = 0.15 * frame))],
])('inBetweens: false still blurs a camera that %s', async (_, shot) => {
  // JSON has no Infinity, so this is not `film`.
  const scores = await inPage(`{
    const studio = kit.studio();
    studio.film((${shot})(studio), { options: { inBetweens: false, budget: Infinity }, middle: -0.25 });
  }`);
  expectTrueBlur(scores);
  expect(scores.subframes).toBeGreaterThan(4);
});
