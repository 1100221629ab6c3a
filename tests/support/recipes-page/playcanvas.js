import * as pc from '../../../node_modules/playcanvas/build/playcanvas.min.mjs';

/** A dark hero, and a turning bar in a parent, cast shadows on a wall. */
export async function start({ setUp, step, offscreen }) {
  const canvas = document.body.appendChild(document.createElement('canvas'));
  const app = new pc.Application(canvas, { graphicsDeviceOptions: { antialias: offscreen } });
  const resize = (width, height) => app.setCanvasResolution(pc.RESOLUTION_FIXED, width, height);
  resize(96, 64);
  app.scene.ambientLight.set(0.5, 0.5, 0.6);

  function add(component, options, position, scale = [1, 1, 1], parent = app.root) {
    const entity = new pc.Entity();
    if (component) entity.addComponent(component, options);
    entity.setLocalPosition(...position);
    entity.setLocalScale(...scale);
    parent.addChild(entity);
    return entity;
  }
  function box(colors, ...placing) {
    const material = Object.assign(new pc.StandardMaterial(), { diffuse: pc.Color.BLACK }, colors);
    material.update();
    return add('render', { type: 'box', material }, ...placing);
  }
  const camera = add('camera', { clearColor: pc.Color.BLACK }, [0, 0, 8]);
  const sunlight = { castShadows: true, shadowResolution: 128, shadowDistance: 12, normalOffsetBias: 0.2 };
  add('light', sunlight, [0, 0, 0]).setEulerAngles(65, 20, 0);
  box({ diffuse: new pc.Color(0.7, 0.7, 0.7) }, [0, 0, -2], [30, 20, 1]).render.castShadows = false;
  const hero = box({ emissive: new pc.Color(32 / 255, 0, 0) }, [0, 0, 0], [1, 1, 0.1]);
  const wheel = add(null, null, [0, -0.8, 0]);
  box({ emissive: pc.Color.YELLOW }, [0, 0, 0], [3, 0.4, 0.4], wheel);
  const particles = add('particlesystem', { numParticles: 4, lifetime: 100 }, [0, 50, 0]).particlesystem;

  app.on('update', step);
  app.start();
  await kit.showFramesUntil(() => app.frame > 2);

  return {
    canvas,
    helpers: await kit.runSnippet(setUp),
    blurred: app,
    trailed: app,
    movers: [hero, wheel, camera],
    place(at, pan) {
      hero.setLocalPosition(-4 + 1.3 * at, 2, 0);
      wheel.setLocalEulerAngles(0, 0, 120 + 30 * at);
      camera.setLocalPosition(pan / 10, 0, 8);
    },
    startDrifting() {
      // The emitter runs in fixed steps, and carries the rest over.
      const ageNow = () => particles.emitter.simTimeTotal + particles.emitter.simTime;
      const age = ageNow();
      return () => [ageNow() - age];
    },
    resize,
  };
}
