// What MotionBlurPass with no options does to the game around it, and what it survives.
import { describe, expect, test } from 'vitest';
import { expectTrueBlur, useStudio } from '../support/studio.js';

const inPage = useStudio();
const HOSTS = [{}, { samples: 4 }, { host: 'three' }, { host: 'pmndrs' }];

/** Runs in the page. It adds one object of each kind, and returns a function for each that moves it to `x`. */
function addEveryKind(studio) {
  const T = kit.THREE;
  const [plane, paint] = [() => new T.PlaneGeometry(), () => new T.MeshBasicMaterial()];
  const instances = new T.InstancedMesh(plane(), paint(), 1);
  instances.setColorAt(0, new T.Color(0xffff00));
  const batch = new T.BatchedMesh(1, 4, 6, paint());
  batch.addInstance(batch.addGeometry(plane()));
  const face = new T.Mesh(
    Object.assign(plane(), { morphAttributes: { position: [plane().translate(1, 0, 0).attributes.position] } }),
    paint(),
  );
  const [skin, bone] = [new T.SkinnedMesh(plane(), paint()), new T.Bone()];
  skin.geometry.setAttribute('skinIndex', new T.Uint16BufferAttribute(new Uint16Array(16), 4));
  skin.geometry.setAttribute('skinWeight', new T.Float32BufferAttribute(new Float32Array(16).fill(0.25), 4));
  skin.add(bone).bind(new T.Skeleton([bone]));
  const rigid = {
    mesh: studio.card(1, 1, { side: T.DoubleSide }),
    pane: studio.card(1, 1, { transparent: true, opacity: 0.7, depthWrite: false }),
    sprite: new T.Sprite(),
    points: new T.Points(plane()),
    line: new T.Line(plane()),
  };
  const objects = [...Object.values(rigid), instances, batch, face, skin];
  objects.forEach((object, index) => studio.scene.add(object.translateY(0.8 * index - 3)));
  const shift = (x) => new T.Matrix4().makeTranslation(x, 0, 0);
  return {
    camera: (x) => (studio.camera.rotation.y = 0.05 * x),
    ...Object.fromEntries(
      Object.entries({ ...rigid, bone }).map(([name, object]) => [name, (x) => (object.position.x = x)]),
    ),
    instance: (x) => (instances.setMatrixAt(0, shift(x)), (instances.instanceMatrix.needsUpdate = true)),
    batch: (x) => batch.setMatrixAt(0, shift(x)),
    morph: (x) => (face.morphTargetInfluences[0] = x),
  };
}

/** Like `inPage`, but `body` first gets a studio, and the functions that move each kind of object in it. */
const withEveryKind = (setup, body, ...args) =>
  inPage(`{
    const studio = kit.studio(${JSON.stringify(setup)});
    (${body})(studio, (${addEveryKind})(studio), ...${JSON.stringify(args)});
  }`);

test.each(HOSTS)('%j: a frame is one render of the scene as the game left it, and is not timed', async (setup) => {
  const seen = await withEveryKind(setup, async (studio, moves) => {
    const { scene, camera, gl } = studio;
    const state = () => {
      const values = [];
      for (const root of [scene, camera])
        root.traverse(({ matrixWorld, morphTargetInfluences = [], instanceMatrix }) =>
          values.push(
            ...matrixWorld.elements,
            ...morphTargetInfluences,
            ...(instanceMatrix?.array ?? []),
            instanceMatrix?.version,
          ),
        );
      return String(values);
    };
    const seen = { renders: 0, posed: 0, timers: 0, blurred: 0 };
    for (const name of ['createQuery', 'beginQuery', 'fenceSync', 'finish']) {
      const call = gl[name];
      gl[name] = (...args) => (seen.timers++, call.apply(gl, args));
    }
    const pass = new zanzo.MotionBlurPass(scene, camera);
    const draw = studio.frames(pass);
    for (let frame = 0; frame < 12; frame++) {
      for (const move of Object.values(moves)) move(2 * Math.sin(0.4 * frame));
      for (const root of [scene, camera]) root.updateMatrixWorld();
      const left = state();
      scene.onBeforeRender = () => (seen.renders++, (seen.posed += state() !== left));
      draw();
      seen.posed += state() !== left;
      seen.blurred += frame >= 2 && pass.stats.shutter > 0;
      await kit.nextTask();
    }
    return seen;
  });
  expect(seen).toEqual({ renders: 12, posed: 0, timers: 0, blurred: 10 });
});

test('the passes patch no prototype, no method of the context or the renderer, and no shader chunk', async () => {
  const { patched, watched } = await withEveryKind({ host: 'three' }, (studio, moves) => {
    const { THREE } = kit;
    const { scene, camera, gl, renderer } = studio;
    const classes = Object.entries({ ...THREE, WebGL2RenderingContext }).filter(([, value]) => value?.prototype);
    const owners = {
      ...Object.fromEntries(classes.map(([name, { prototype }]) => [name, prototype])),
      ShaderChunk: THREE.ShaderChunk,
      gl,
      renderer,
      state: renderer.state,
    };
    const members = () =>
      Object.entries(owners).flatMap(([owner, object]) =>
        Object.entries(Object.getOwnPropertyDescriptors(object))
          .filter(([, { value, get }]) => get || typeof value === 'function' || owner === 'ShaderChunk')
          .map(([name, { value, get }]) => [`${owner}.${name}`, get ?? value]),
      );
    const before = new Map(members());
    const patched = new Set();
    const look = () => members().forEach(([name, member]) => before.get(name) === member || patched.add(name));
    const hero = studio.box();
    const draw = studio.frames(
      new zanzo.MotionBlurPass(scene, camera),
      new zanzo.GhostPass(scene, camera, hero),
      new zanzo.AfterimagePass(),
    );
    scene.onBeforeRender = look;
    for (let frame = 0; frame < 4; frame++) {
      for (const move of Object.values(moves)) move((hero.position.x = frame));
      look(draw());
    }
    return { patched: [...patched], watched: before.size };
  });
  expect(watched).toBeGreaterThan(1000);
  expect(patched).toEqual([]);
});

describe.each(HOSTS)('%j', (setup) => {
  test.each(['two frames at rest', 'compileAsync'])('after %s, no motion links a program', async (loading) => {
    const { whileLoading, inPlay } = await withEveryKind(
      setup,
      async (studio, moves, loading) => {
        const { gl, renderer } = studio;
        const pass = new zanzo.MotionBlurPass(studio.scene, studio.camera);
        const draw = studio.frames(pass);
        let links = 0;
        const { linkProgram } = gl;
        gl.linkProgram = (program) => (links++, linkProgram.call(gl, program));
        const linksOf = (frames, move) => {
          const before = links;
          for (let frame = 1; frame <= frames; frame++) draw(move?.(0.5 * frame));
          return links - before;
        };
        if (loading === 'compileAsync') await pass.compileAsync(renderer);
        else linksOf(2);
        const whileLoading = links;
        // A composer's last pass has a program of its own, which its first frame links.
        const inPlay = { rest: linksOf(1) - (loading === 'compileAsync' ? studio.composers.length : 0) };
        for (const [name, move] of Object.entries(moves)) inPlay[name] = linksOf(3, move);
        return { whileLoading, inPlay };
      },
      loading,
    );
    expect(whileLoading).toBeGreaterThan(10);
    expect(Object.entries(inPlay).filter(([, links]) => links !== 0)).toEqual([]);
  });
});

test('compileAsync also serves objects that are hidden until later', async () => {
  const links = await withEveryKind({}, async (studio, moves) => {
    const { scene, gl } = studio;
    const pass = new zanzo.MotionBlurPass(scene, studio.camera);
    const hidden = scene.children.filter((object) => !object.isLight);
    for (const object of hidden) object.visible = false;
    await pass.compileAsync(studio.renderer);
    let links = 0;
    const { linkProgram } = gl;
    gl.linkProgram = (program) => (links++, linkProgram.call(gl, program));
    for (let frame = 0; frame < 5; frame++) {
      for (const object of hidden) object.visible = frame > 0;
      for (const move of Object.values(moves)) move(0.5 * frame);
      pass.draw(studio.renderer, studio.delta);
    }
    return links;
  });
  expect(links).toBe(0);
});

describe.each([{}, { host: 'three' }])('%j', (setup) => {
  test.each([
    ['scene', 'onBeforeRender'],
    ['scene', 'onAfterRender'],
    ['mover', 'onBeforeRender'],
    ['material', 'onBeforeRender'],
    ['overlay', 'onBeforeRender'],
  ])("the game gets the error of its %s's %s, and later frames are right", async (owner, hook) => {
    const { message, scores } = await inPage(
      (setup, owner, hook) => {
        const studio = kit.studio(setup);
        const { scene, camera } = studio;
        const mover = studio.card(2, 2, 0xffffff, [0, 2, 0]);
        const overlay = studio.card(1, 1, { transparent: true, depthTest: false }, [0, -3, 0]);
        const latecomer = studio.card(2, 2, 0xff8000, [0, -1, 0]);
        const hooked = { scene, mover, material: mover.material, overlay }[owner];
        let [message, now] = [];
        hooked[hook] = () => {
          if (now === -4) throw new Error('a bug of the game');
        };
        const pose = (frame) => {
          latecomer.visible = (now = frame) > -4;
          camera.position.x = overlay.position.x = 0.2 * frame;
          mover.position.x = latecomer.position.x = frame;
        };
        const drawWith = (drawFrame) => {
          try {
            drawFrame();
          } catch (error) {
            ({ message } = error);
            // three's composer leaves its buffer bound when any pass throws.
            studio.renderer.setRenderTarget(null);
          }
        };
        return { scores: studio.film(pose, { first: -6, drawWith, count: 24 }), message };
      },
      setup,
      owner,
      hook,
    );
    expect(message).toBe('a bug of the game');
    expectTrueBlur(scores);
  });
});

describe('draw() inside another render', () => {
  test.each(['onBeforeRender', 'onAfterRender'])('of an empty scene, from %s, blurs the canvas', async (hook) => {
    const scores = await inPage((hook) => {
      const studio = kit.studio();
      const mover = studio.card(2, 2, 0xffffff);
      const outer = new kit.THREE.Scene();
      const drawWith = (drawFrame) => {
        outer[hook] = () => {
          drawFrame();
          // The rest of the outer render must not clear the picture.
          studio.renderer.autoClear = false;
        };
        studio.renderer.render(outer, studio.camera);
      };
      return studio.film((frame) => (mover.position.x = 1.5 * frame), { drawWith });
    }, hook);
    expectTrueBlur(scores);
  });

  test.each([false, true])(
    "fills a monitor's texture from its hook, in a room that is blurred too: %s",
    async (roomIsBlurred) => {
      const { worst, fromSharp } = await inPage((roomIsBlurred) => {
        const T = kit.THREE;
        const play = (when) => {
          const studio = kit.studio();
          const { renderer, scene, camera, delta } = studio;
          const shown = Object.assign(new T.Scene(), { background: new T.Color(0x102010) });
          const [actor, lens] = [studio.card(2, 2, 0xffffff, [0, 0, 0], shown), camera.clone()];
          const target = new T.WebGLRenderTarget(128, 72);
          const monitor = studio.card(8, 4.5, { map: target.texture }, [0, 1, 0]);
          // These are drawn after the monitor, and need the lights and the camera of the outer render.
          const crate = Object.assign(studio.box(new T.MeshLambertMaterial()), { renderOrder: 1 });
          studio.card(3, 3, { color: 0xff0000, transparent: true, opacity: 0.4 }, [4, 0, 1]);
          const [inner, outer] = [new zanzo.MotionBlurPass(shown, lens), new zanzo.MotionBlurPass(scene, camera)];
          inner.enabled = when !== 'never';
          const fill = () => {
            const outerTarget = renderer.getRenderTarget();
            renderer.setRenderTarget(target);
            inner.draw(renderer, delta);
            renderer.setRenderTarget(outerTarget);
          };
          if (when === 'inside') monitor.onBeforeRender = fill;
          for (let frame = -3; frame <= 0; frame++) {
            actor.position.x = 2 * frame;
            crate.position.set(frame, -3, 0);
            if (when !== 'inside') fill();
            if (roomIsBlurred) outer.draw(renderer, delta);
            else renderer.render(scene, camera);
          }
          return studio.grab();
        };
        const [inside, before, never] = ['inside', 'before', 'never'].map(play);
        return { worst: kit.worstDifference(inside, before), fromSharp: kit.worstDifference(inside, never) };
      }, roomIsBlurred);
      expect(worst).toBe(0);
      expect(fromSharp).toBeGreaterThan(80);
    },
  );
});

test('enabled = false draws the plain picture, and the blur comes back after it', async () => {
  const differences = await withEveryKind({}, (studio, moves) => {
    const pass = new zanzo.MotionBlurPass(studio.scene, studio.camera);
    const [draw, plain] = [studio.frames(pass), studio.frames(null)];
    return [true, true, true, false, false, true, true, true].map((enabled, frame) => {
      for (const move of Object.values(moves)) move(0.7 * frame - 2);
      pass.enabled = enabled;
      return kit.worstDifference(studio.grab(draw()), studio.grab(plain()));
    });
  });
  expect(differences.slice(3, 6)).toEqual([0, 0, 0]);
  expect(Math.min(differences[2], differences[7])).toBeGreaterThan(50);
});

test('instances that were uploaded in parts come to rest where the game put them', async () => {
  const worst = await inPage(() => {
    const T = kit.THREE;
    const studio = kit.studio();
    const row = new T.InstancedMesh(new T.PlaneGeometry(), new T.MeshBasicMaterial(), 3);
    studio.scene.add(Object.assign(row, { frustumCulled: false }));
    const draw = studio.frames(new zanzo.MotionBlurPass(studio.scene, studio.camera));
    for (let frame = 0; frame < 20; frame++) {
      const index = Math.floor(frame / 3);
      if (index < 3) {
        row.setMatrixAt(index, new T.Matrix4().makeTranslation(frame - 4, index, 0));
        row.instanceMatrix.addUpdateRange(16 * index, 16);
        row.instanceMatrix.needsUpdate = true;
      }
      draw();
    }
    const atRest = studio.grab();
    row.visible = false;
    for (const index of [0, 1, 2]) studio.card(1, 1, 0xffffff, [3 * index - 2, index, 0]);
    return kit.worstDifference(atRest, studio.grab(studio.frames(null)()));
  });
  expect(worst).toBe(0);
});

test('a sky box around a moving camera is drawn once, as it needs no velocities', async () => {
  const draws = await inPage(() => {
    const studio = kit.studio();
    const sky = studio.add(new kit.THREE.BoxGeometry(80, 80, 80), {
      map: kit.pattern(4, 4),
      side: kit.THREE.BackSide,
      depthWrite: false,
    });
    const pass = new zanzo.MotionBlurPass(studio.scene, studio.camera);
    studio.addPosts();
    return kit.range(6, (frame) => {
      sky.visible = frame < 4;
      sky.position.x = studio.camera.position.x = 0.1 * frame;
      pass.draw(studio.renderer, studio.delta);
      return studio.renderer.info.render.calls;
    });
  });
  expect(draws[3] - draws[5]).toBe(1);
});

describe('movers on a layer that the camera does not see', () => {
  test.each([false, true])(
    'cost no draw, program or memory, and change no pixel (the camera moves: %s)',
    async (pans) => {
      const play = (withUnseen) =>
        withEveryKind(
          {},
          (studio, { camera: turn, ...moves }, pans, withUnseen) => {
            const { scene, renderer } = studio;
            for (const object of scene.children.filter(({ isLight }) => !isLight))
              if (withUnseen) object.traverse(({ layers }) => layers.set(1));
              else object.removeFromParent();
            studio.addPosts();
            const pass = new zanzo.MotionBlurPass(scene, studio.camera);
            for (let frame = 0; frame < 4; frame++) {
              for (const move of [...Object.values(moves), ...(pans ? [turn] : [])]) move(frame - 3);
              pass.draw(renderer, studio.delta);
            }
            const { motion, bytes, subframes } = pass.stats;
            const picture = studio.grab().reduce((hash, level) => (Math.imul(hash, 31) + level) | 0);
            return {
              motion,
              bytes,
              subframes,
              picture,
              draws: renderer.info.render.calls,
              programs: renderer.info.programs.length,
            };
          },
          pans,
          withUnseen,
        );
      expect(await play(true)).toEqual(await play(false));
    },
  );
});
