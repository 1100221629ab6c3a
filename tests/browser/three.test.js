import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { useKit } from '../support/browser.js';
import { encode, worstDifference } from '../support/reference.js';

const near = (actual, expected, levels = 1) =>
  expect(worstDifference(actual, expected), `${actual}`).toBeLessThanOrEqual(levels);
const [, oldest, newest] = readFileSync('docs/three.md', 'utf8').match(/three 0\.(\d+) to 0\.(\d+)/);

/** Scenes whose `pose(share)` moves something. They run in the page. */
const MOVERS = {
  'a turning box': ({ box }, T) => {
    const mesh = box(new T.MeshStandardMaterial({ color: 0xff8030 }));
    return (share) => mesh.rotation.set(0, 0, 0.6 * share);
  },
  'a box on a turning arm': ({ box, scene }, T) => {
    const arm = new T.Group();
    scene.add(arm);
    box(undefined, arm).position.x = 2.5;
    return (share) => (arm.rotation.z = 0.7 * share);
  },
  'a box whose matrix the game sets': ({ box }) => {
    const mesh = Object.assign(box(), { matrixAutoUpdate: false });
    return (share) => mesh.matrix.makeTranslation(2 * share, 0, 0) && (mesh.matrixWorldNeedsUpdate = true);
  },
  'a camera that pans': ({ box, camera }) => box() && ((share) => (camera.rotation.y = 0.15 * share)),
  'a camera on an unseen player': ({ box, camera, scene }, T) => {
    const player = Object.assign(new T.Group(), { visible: false });
    scene.add(box(), player.add(camera));
    return (share) => (player.position.x = 2 * share);
  },
  'a camera that zooms': ({ box, camera }) => {
    box().position.x = 3;
    return (share) => Object.assign(camera, { zoom: 1 + 0.25 * share }).updateProjectionMatrix();
  },
  'a skinned box': ({ scene }, T) => {
    const geometry = new T.BoxGeometry(2, 2, 2);
    geometry.setAttribute('skinIndex', new T.Uint16BufferAttribute(new Uint16Array(96), 4));
    geometry.setAttribute(
      'skinWeight',
      new T.Float32BufferAttribute(
        kit.range(96, (at) => Number(at % 4 === 0)),
        4,
      ),
    );
    const [mesh, bone] = [new T.SkinnedMesh(geometry, new T.MeshBasicMaterial()), new T.Bone()];
    scene.add(mesh.add(bone));
    mesh.bind(new T.Skeleton([bone]));
    return (share) => (bone.position.x = 2 * share);
  },
  'a morphed box': ({ box }) => {
    const mesh = box();
    mesh.geometry.morphAttributes.position = [mesh.geometry.clone().translate(2, 0, 0).attributes.position];
    mesh.updateMorphTargets();
    return (share) => (mesh.morphTargetInfluences[0] = share);
  },
  'an instanced box': ({ scene }, T) => {
    const mesh = new T.InstancedMesh(new T.BoxGeometry(2, 2, 2), new T.MeshBasicMaterial(), 2);
    scene.add(Object.assign(mesh, { frustumCulled: false }));
    mesh.setMatrixAt(0, new T.Matrix4().makeTranslation(-5, 0, 0));
    return (share) => {
      mesh.setMatrixAt(1, new T.Matrix4().makeTranslation(2 * share, 0, 0));
      mesh.instanceMatrix.needsUpdate = true;
    };
  },
  glass: ({ box }, T) => {
    const mesh = box(new T.MeshBasicMaterial({ transparent: true, opacity: 0.5 }));
    return (share) => (mesh.position.x = 2 * share);
  },
  'a sprite': ({ scene }, T) => {
    const sprite = new T.Sprite(new T.SpriteMaterial({ color: 0xffcc00 }));
    scene.add(sprite);
    return (share) => (sprite.position.x = 2 * share);
  },
  points: ({ scene }, T) => {
    const points = new T.Points(new T.BoxGeometry(4, 4, 4), new T.PointsMaterial({ size: 1.5 }));
    scene.add(points);
    return (share) => (points.position.x = 2 * share);
  },
  'a custom shader': ({ box }, T) => {
    const mesh = box(
      new T.ShaderMaterial({ fragmentShader: 'void main() { gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0); }' }),
    );
    return (share) => (mesh.position.x = 2 * share);
  },
  'a box that a displacement map reshapes': ({ box }, T) => {
    const displacementMap = Object.assign(new T.DataTexture(new Uint8Array([255, 255, 255, 255])), {
      needsUpdate: true,
    });
    const mesh = box(new T.MeshStandardMaterial({ displacementMap, displacementScale: 0.5 }));
    return (share) => (mesh.position.x = 2 * share);
  },
  'a box whose vertex shader is patched': ({ box }) => {
    const mesh = box();
    mesh.material.onBeforeCompile = (shader) => {
      shader.vertexShader = shader.vertexShader.replace('#include <begin_vertex>', '$&\ntransformed *= 1.4;');
    };
    return (share) => (mesh.position.x = 2 * share);
  },
  'a box that a plane clips': ({ box, renderer }, T) => {
    const mesh = box();
    renderer.clippingPlanes = [new T.Plane(new T.Vector3(-1, 0, 0), 2)];
    return (share) => (mesh.position.x = 2 * share);
  },
  'a box behind glass': ({ box }, T) => {
    const [mesh, pane] = [box(), box(new T.MeshBasicMaterial({ color: 0x4080ff, transparent: true, opacity: 0.3 }))];
    pane.position.z = 3;
    pane.scale.set(3, 1.5, 0.1);
    return (share) => (mesh.position.x = 2 * share);
  },
  'a box in a mirror': ({ box, scene }, T) => {
    const mirror = new kit.addons.Reflector(new T.PlaneGeometry(14, 8), { multisample: 0, color: 0xffffff });
    scene.add(mirror);
    const mesh = box();
    mesh.position.z = 13;
    mesh.scale.setScalar(2);
    return (share) => (mesh.position.x = 4 * share);
  },
  'a shadow': ({ shadowCaster }) => {
    const caster = shadowCaster();
    return (share) => (caster.position.x = 2 * share);
  },
  'a soft shadow': ({ shadowCaster, sun }) => {
    const caster = shadowCaster();
    sun.shadow.mapSize.setScalar(64);
    return (share) => (caster.position.x = 2 * share);
  },
  'the shadow of something out of view': ({ shadowCaster, sun }) => {
    const caster = shadowCaster();
    sun.position.set(0, 16, 8);
    caster.position.set(0, 8, 2);
    return (share) => (caster.position.x = 2 * share);
  },
  'the shadow of a sun that turns': ({ shadowCaster, sun }) => {
    shadowCaster();
    return (share) => (sun.position.x = 1 + 2 * share);
  },
  'a spotlight that is aimed': ({ wall, scene }, T) => {
    const light = new T.SpotLight(0xffffff, 300, 0, 0.15, 0.1);
    light.position.z = 9;
    scene.add(wall(), light, light.target);
    return (share) => (light.target.position.x = 2 * share);
  },
};

describe.each([
  // The oldest ignores `reversed`, so pmndrs's composer goes with the newest.
  ['oldestThree', oldest, ['three', 'none']],
  ['newestThree', newest, ['three', 'pmndrs', 'none']],
])('%s, r%s', (site, revision, hosts) => {
  const inPage = useKit(undefined, site);
  const score = (mover, setup, options) =>
    inPage(
      `{ const game = kit.game(${JSON.stringify(setup)}); game.score((${MOVERS[mover]})(game, kit.THREE), ${JSON.stringify(options)}); }`,
    );
  /** With the draws that the planner chooses. An unlimited budget would take one for every `spacing`. */
  const scoreAsPlanned = (mover, options) =>
    inPage(`(async () => {
      const game = kit.game();
      const pose = (${MOVERS[mover]})(game, kit.THREE);
      return game.score(pose, await game.ampleBlur(pose, ${JSON.stringify(options)}));
    })()`);

  test('is the version that the manual names', async () => {
    expect(await inPage(() => kit.THREE.REVISION)).toBe(revision);
  });

  test.each(Object.keys(MOVERS))('%s matches the mean of sharp frames', async (mover) => {
    expect((await score(mover, {}, { subframes: 48 })).psnr).toBeGreaterThan(38);
  });

  // These objects are 18 px wide, a quarter of what they would be in a game, and so is the spacing.
  test.each(Object.keys(MOVERS).slice(Object.keys(MOVERS).indexOf('a morphed box')))(
    '%s gets the draws for 35 dB',
    async (mover) => {
      // Glass is laid over the finished blur, which is the same as over each render only where blending is linear.
      const setup = mover === 'a box behind glass' ? { host: 'three' } : {};
      const { psnr, ...stats } = await score(mover, setup, { spacing: 0.4 });
      expect(psnr, JSON.stringify(stats)).toBeGreaterThan(35);
    },
  );

  test.each(['a morphed box', 'an instanced box', 'glass', 'a custom shader', 'a box behind glass'])(
    'the cheapest blur smears %s that its parent carries',
    async (mover) => {
      const [smeared, sharp] = await inPage(`[true, false].map((inBetweens) => {
      const game = kit.game();
      const before = game.scene.children.length;
      const pose = (${MOVERS[mover]})(game, kit.THREE);
      const carrier = new kit.THREE.Group().add(game.scene.children[before]);
      game.scene.add(carrier);
      const ownShare = ${mover === 'a morphed box' ? 0 : 1};
      return game.score((share) => pose(ownShare * share, (carrier.position.y = share)), { subframes: 1, inBetweens }).psnr;
    })`);
      expect(smeared).toBeGreaterThan(sharp + 8);
    },
  );

  test('glass that is away from what moves costs no renders', async () => {
    const renders = await inPage(async () => {
      const game = kit.game();
      const [mesh, pane] = [game.box(), game.box(new kit.THREE.MeshBasicMaterial({ transparent: true }))];
      pane.position.x = -5;
      const renders = [];
      for (const visible of [true, false]) {
        pane.visible = visible;
        renders.push((await game.ampleBlur((share) => (mesh.position.x = 2 * share), { spacing: 1 })).stats.subframes);
      }
      return renders;
    });
    expect(renders[0]).toBe(renders[1]);
  });

  test('a soft shadow takes fewer renders than a sharp one', async () => {
    const renders = async (mover) => (await scoreAsPlanned(mover, { spacing: 0.5 })).renders;
    expect(await renders('a soft shadow')).toBeLessThan((await renders('a shadow')) / 3);
  });

  test('shadow maps are drawn once a frame while no caster moves, to the same picture', async () => {
    const { draws, psnr } = await inPage(() => {
      const game = kit.game();
      const caster = game.shadowCaster();
      const { psnr } = game.score((share) => (game.camera.rotation.y = 0.15 * share), { subframes: 48 });
      let draws = 0;
      caster.onBeforeShadow = () => draws++;
      const frame = game.frames(game.blur({ subframes: 8 }));
      frame();
      return {
        psnr,
        draws: [game.camera, caster].map(({ position }) => {
          frame(position.x++);
          draws = 0;
          frame(position.x++);
          return draws;
        }),
      };
    });
    expect(draws).toEqual([1, 8]);
    expect(psnr).toBeGreaterThan(38);
  });

  test('the motion of an instance and of the camera add up', async () => {
    const [alone, against] = await inPage(`[0, 1].map((pan) => {
      const game = kit.game();
      const pose = (${MOVERS['an instanced box']})(game, kit.THREE);
      const pass = game.blur();
      [-1, 0, 1].forEach((share) => game.frames(pass)(pose(share), (game.camera.position.x = -2 * pan * share)));
      return pass.stats.motion;
    })`);
    expect(against / alone).toBeCloseTo(2, 1);
  });

  test.each(['a box on a turning arm', 'a camera that pans', 'a skinned box'])(
    '%s takes in-betweens, and few renders',
    async (mover) => {
      const { inBetweens, subframes: renders, motion, psnr } = await scoreAsPlanned(mover, { spacing: 1 });
      expect(psnr).toBeGreaterThan((await score(mover, {}, { subframes: renders })).psnr + 5);
      expect(inBetweens).toBe(true);
      expect(motion).toBeGreaterThan(12);
      expect(renders).toBeLessThan(motion / 4);
    },
  );

  describe.each(hosts)('with composer %s', (host) => {
    const SETUPS = [
      {},
      { samples: 4 },
      { reversed: true },
      { pixelRatio: 2, toneMapping: 'ACESFilmicToneMapping' },
      { alpha: true },
    ];

    test.each(SETUPS)(
      '%j: a still scene is one render and unchanged, and what stays still beside motion too',
      async (setup) => {
        const { worst, renders, blurred } = await inPage(
          (setup) => {
            const game = kit.game(setup);
            game
              .box(new kit.THREE.MeshStandardMaterial({ color: 0xff8030, emissive: 0x2040ff, emissiveIntensity: 2 }))
              .rotation.set(0.4, 0.5, 0);
            const mover = game.box();
            mover.position.set(5, -1, 0);
            const leftPart = (frame) => game.read(0, 0, 84, 72, frame());
            const expected = leftPart(game.frames(null));
            const pass = game.blur();
            const frame = game.frames(pass);
            frame();
            game.renders = 0;
            const worst = [kit.worstDifference(leftPart(frame), expected)];
            const { renders } = game;
            // An unlimited budget takes one draw for a step within `spacing`.
            const blurred = [0.15, 2.5].map((step) => {
              mover.position.y = -1 - step;
              frame();
              frame((mover.position.y += step));
              mover.position.y += step;
              worst.push(kit.worstDifference(leftPart(frame), expected));
              return [pass.stats.subframes > 1, pass.stats.inBetweens];
            });
            return { worst, renders, blurred };
          },
          { host, ...setup },
        );
        expect(renders).toBe(1);
        expect(blurred).toEqual([
          [false, true],
          [true, true],
        ]);
        expect(Math.max(...worst)).toBeLessThanOrEqual(1);
      },
    );

    test.each(SETUPS)('%j: with no options, what stays still beside a streak is unchanged', async (setup) => {
      const [still, streak] = await inPage(
        (setup) => {
          const game = kit.game(setup);
          const glow = { color: 0xff8030, emissive: 0x2040ff, emissiveIntensity: 2 };
          game.box(new kit.THREE.MeshStandardMaterial(glow)).rotation.set(0.4, 0.5, 0);
          const mover = game.box();
          const frame = game.frames(game.blur('default'));
          for (const y of [-4, -2, 0]) frame(mover.position.set(5, y, 0));
          const parts = () => [game.read(0, 0, 84, 72), game.read(84, 0, 44, 72)];
          const [blurred, sharp] = [parts(), parts(game.frames(null)())];
          return blurred.map((part, index) => kit.worstDifference(part, sharp[index]));
        },
        { host, ...setup },
      );
      expect(still).toBeLessThanOrEqual(1);
      expect(streak).toBeGreaterThan(50);
    });

    test.each(SETUPS.slice(0, 3))('%j: motion matches the mean of its frames', async (setup) => {
      const psnrWith = async (options) => (await score('a box on a turning arm', { host, ...setup }, options)).psnr;
      expect(await psnrWith({ subframes: 48 })).toBeGreaterThan(38);
      expect(await psnrWith({ subframes: 3, inBetweens: true })).toBeGreaterThan(
        (await psnrWith({ subframes: 3 })) + 5,
      );
    });

    test.each([0, 4])('AfterimagePass halves a trail in a half-life, and ends it (%i samples)', async (samples) => {
      const reds = await inPage(
        (setup) => {
          const game = kit.game(setup);
          game.renderer.setClearColor(0);
          const mesh = game.box();
          const frame = game.frames(game.blur(), new zanzo.AfterimagePass({ halfLife: 0.05, mix: 'add' }));
          frame();
          mesh.visible = false;
          return [3, 60].map((frames) => game.pixel(64, 36, kit.range(frames, frame))[0]);
        },
        { host, samples },
      );
      // A composer's buffers hold linear light, and the canvas display values.
      near(reds, [host === 'none' ? 127.5 : 255 * encode(0.5), 0]);
    });

    test.each([{}, { samples: 4 }, { reversed: true }])(
      '%j: GhostPass shows where an object was, behind what is in front',
      async (setup) => {
        const reds = await inPage(
          (setup) => {
            const game = kit.game(setup);
            game.renderer.setClearColor(0);
            const hero = game.box();
            hero.scale.set(0.5, 1, 0.1);
            const post = game.box(new kit.THREE.MeshBasicMaterial({ color: 0x000080 }));
            post.position.set(0, 1, 1);
            const frame = game.frames(
              game.blur({ shutter: 0.3 }),
              new zanzo.GhostPass(game.scene, game.camera, hero, { count: 1, spacing: 2 / 60 }),
            );
            for (const x of [-4, -2, 0, 2, 4]) frame((hero.position.x = x));
            return [
              [64, 31],
              [64, 41],
              [78, 31],
              [98, 31],
            ].map(([x, y]) => game.pixel(x, y)[0]);
          },
          { host, ...setup },
        );
        near(reds, [host === 'none' ? 127.5 : 255 * encode(0.5), 0, 0, 255]);
      },
    );

    test.each([false, true])(
      'a bias layer wins its pixels, over a layer below it too (reversed %s)',
      async (reversed) => {
        const { colors, bits } = await inPage(
          (setup) => {
            const game = kit.game(setup);
            let bits;
            [2, 1, 0].forEach((layer) => {
              const material = new kit.THREE.MeshBasicMaterial({ color: [0xff0000, 0x0000ff, 0x00ff00][layer] });
              const mesh = new kit.THREE.Mesh(
                new kit.THREE.PlaneGeometry(12 - 2 * layer, 12 - 2 * layer, layer + 1, layer + 1),
                material,
              );
              zanzo.setBiasLayer(game.renderer, material, layer);
              mesh.onBeforeRender = () => (bits = game.gl.getParameter(game.gl.DEPTH_BITS));
              game.scene.add(Object.assign(mesh.rotateX(-1.1), { renderOrder: -layer }));
            });
            return {
              colors: [
                ...new Set(game.read(48, 30, 32, 12, game.frames(null)()).map((value, at) => `${at % 4}:${value}`)),
              ],
              bits,
            };
          },
          { host, reversed },
        );
        expect(colors).toEqual(['0:0', '1:255', '2:0', '3:255']);
        if (reversed && host !== 'none') expect(bits).toBe(32);
      },
    );
  });

  test('a skin takes real renders only if it casts a shadow or is see-through', async () => {
    const renders =
      await inPage(`Promise.all([{}, { castShadow: true }, { transparent: true }].map(async ({ castShadow = false, transparent = false }) => {
      const game = kit.game();
      const pose = (${MOVERS['a skinned box']})(game, kit.THREE);
      const skin = Object.assign(game.scene.children.at(-1), { castShadow });
      skin.material.transparent = transparent;
      game.renderer.shadowMap.enabled = game.sun.castShadow = true;
      return (await game.ampleBlur(pose, { spacing: 1 })).stats.subframes;
    }))`);
    expect(renders[0]).toBeLessThanOrEqual(3);
    expect(Math.min(...renders.slice(1))).toBeGreaterThanOrEqual(8);
  });

  test.each([
    'a box on a turning arm',
    'a skinned box',
    'a morphed box',
    'a sprite',
    'a box whose vertex shader is patched',
  ])('GhostPass loses none of %s', async (mover) => {
    const { worst, effect } = await inPage(`{
        const game = kit.game({ pixelRatio: 2 });
        const before = game.scene.children.length;
        const pose = (${MOVERS[mover]})(game, kit.THREE);
        const hero = game.scene.children[before];
        const ghostsWith = (extra) => {
          const frame = game.frames(null, new zanzo.GhostPass(game.scene, game.camera, hero, { count: 2, spacing: 0.0199 }));
          hero.add(extra);
          for (const share of [-3, -2, -1, 0, 1]) frame(pose(share), (hero.position.y = share));
          return game.read();
        };
        const bounded = ghostsWith(new kit.THREE.Group());
        // Points have no sure bounds, so the pass works on the whole screen.
        ({ worst: kit.worstDifference(bounded, ghostsWith(new kit.THREE.Points())), effect: kit.worstDifference(bounded, game.read(game.frames(null)())) });
      }`);
    expect(worst).toBe(0);
    expect(effect).toBeGreaterThan(40);
  });

  test('in-betweens blur from a single render', async () => {
    const [sharp, between] = [
      await score('a skinned box', {}, { subframes: 1 }),
      await score('a skinned box', {}, { subframes: 1, inBetweens: true }),
    ];
    expect([sharp.renders, between.renders]).toEqual([1, 1]);
    expect(between.psnr).toBeGreaterThan(sharp.psnr + 10);
  });

  test('shadows have the same mask with reversed depth', async () => {
    const [standard, reversed] = await Promise.all(
      [false, true].map((reversed) =>
        inPage(`{
          const game = kit.game({ host: 'three', reversed: ${reversed} });
          const pose = (${MOVERS['a shadow']})(game, kit.THREE);
          const frame = game.frames(game.blur({ subframes: 8 }));
          [-1, 0, 1].map((share) => game.row(26, frame(pose(share))))[2];
        }`),
      ),
    );
    expect(Math.max(...standard) - Math.min(...standard)).toBeGreaterThan(30);
    near(reversed, standard, 3);
  });

  test('afterwards the scene is exactly as the game left it, also after a throw', async () => {
    const same = await inPage(`{
      const game = kit.game();
      const poses = [${['a turning box', 'a box whose matrix the game sets', 'a camera that zooms', 'a skinned box', 'a morphed box', 'an instanced box'].map((name) => MOVERS[name])}].map((make) => make(game, kit.THREE));
      const state = () => {
        const all = [game.renderer.autoClear, game.renderer.getRenderTarget(), Object.keys(game.scene), game.camera.projectionMatrix, game.camera.projectionMatrixInverse];
        game.scene.updateMatrixWorld();
        game.scene.traverse((o) => all.push(o.position, o.rotation, o.quaternion, o.matrix, o.matrixWorld, o.matrixAutoUpdate, o.matrixWorldAutoUpdate, o.layers, o.morphTargetInfluences, o.instanceMatrix?.array, o.isInstancedMesh && o.boundingBox, o.geometry?.boundingBox));
        return JSON.stringify(all);
      };
      const frame = game.frames(game.blur({ subframes: 3, inBetweens: true }));
      [0, 0.5, 1].map((share) => {
        poses.forEach((pose) => pose(share));
        const before = state();
        if (share === 1) game.scene.onBeforeRender = () => JSON.parse('');
        return Boolean(kit.thrown(frame)) === (share === 1) && state() === before;
      });
    }`);
    expect(same).toEqual([true, true, true]);
  });

  test.each([
    'appears',
    'vanishes',
    'is shown again',
    'jumps far',
    'is marked as teleported',
    'opts out',
    'is seen from a new place',
    'follows reset()',
  ])('an object that %s does not smear', async (event) => {
    const play = (event, options) => {
      const game = kit.game();
      const pass = game.blur(options);
      const frame = game.frames(pass);
      const mesh = game.box();
      // Those that need no help come from rest, and the others are on their way.
      for (const x of /jumps far|new place/.test(event) ? [-1] : [-5, -3, -1]) frame((mesh.position.x = x));
      if (event === 'is shown again') frame((mesh.visible = false));
      mesh.position.x = event === 'jumps far' ? 4 : 1;
      mesh.visible = event !== 'vanishes';
      if (event === 'appears') game.scene.remove(mesh).add(mesh.clone());
      if (event === 'is marked as teleported') pass.teleport(mesh);
      if (event === 'opts out') mesh.userData.motionBlur = false;
      if (event === 'is seen from a new place') game.camera.position.set(8, 3, -4) && game.camera.lookAt(0, 0, 0);
      if (event === 'follows reset()') pass.reset();
      return kit.worstDifference(game.read(frame()), game.read(game.frames(null)()));
    };
    for (const options of ['default', {}]) expect(await inPage(play, event, options)).toBeLessThanOrEqual(1);
  });

  test('a callback poses a wheel that turns once a frame, while the rest is interpolated', async () => {
    const { psnr } = await inPage(() => {
      const game = kit.game();
      const [wheel, other] = [game.box(), game.box()];
      wheel.scale.set(1.5, 0.4, 0.1);
      let angle = 0;
      const pose = (offset) => (wheel.rotation.z = angle + 2 * Math.PI * 60 * offset);
      return game.score(
        (share) => {
          wheel.rotation.z = angle = 2 * Math.PI * share;
          other.position.set(4, 2 * share - 2, 0);
        },
        { pose, spacing: 0.5, maxSubframes: 256, inBetweens: false },
      );
    });
    expect(psnr).toBeGreaterThan(35);
  });

  test('a still layer is drawn once while the camera rests, to the same picture', async () => {
    const results = await inPage(() => {
      const game = kit.game();
      game.scene.background = new kit.THREE.Color(0x304050);
      const [mover, post] = [game.box(), game.box(new kit.THREE.MeshLambertMaterial({ color: 0x40c040 }))];
      post.position.set(1.5, 1, 2);
      post.layers.enable(3);
      let draws = 0;
      post.onBeforeRender = () => draws++;
      return [0, 0.02].map((pan) => {
        const [full, layered] = [null, 3].map((stillLayer) => {
          const frame = game.frames(game.blur({ subframes: 8, stillLayer }));
          frame((mover.position.x = -2), (game.camera.rotation.y = -pan));
          frame((mover.position.x = game.camera.rotation.y = 0));
          game.camera.rotation.y = pan;
          draws = 0;
          return game.read(frame((mover.position.x = 2)));
        });
        return [draws, kit.worstDifference(layered, full)];
      });
    });
    expect(results).toEqual([
      [1, 0],
      [8, 0],
    ]);
  });

  test('misuse is refused', async () => {
    const messages = await inPage(() => {
      const { scene, camera, renderer, blur } = kit.game();
      const misuses = [
        () => new zanzo.MotionBlurPass(camera, scene),
        () => new zanzo.AfterimagePass(0.96),
        () => new zanzo.AfterimagePass({ damp: 0.9 }),
        () => blur().render(renderer),
        () => blur().draw({}),
      ];
      return misuses.map((misuse) => kit.thrown(misuse).message);
    });
    const patterns = [
      /camera is .*three.js Camera/,
      /options is 0.96/,
      /damp \(0.9\) is no option.*halfLife/,
      /call draw\(\)/,
      /WebGLRenderer/,
    ];
    expect(messages).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
  });
});
