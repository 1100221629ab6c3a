import {
  BoxGeometry,
  DirectionalLight,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  OrthographicCamera,
  Scene,
} from 'three';
import { describe, expect, test } from 'vitest';
import { findOverlay } from '../../src/scene/overlay.ts';
import { SceneTracker } from '../../src/scene/scene-tracker.ts';
import { ThreeGraph } from '../../src/three/three-graph.ts';
import { DELTA } from '../support/fake-engine.js';

const STEP = 8;
const box = (options) => new Mesh(new BoxGeometry(20, 20, 20), new MeshBasicMaterial(options));
const slide = (object) => (x) => (object.position.x = x);

/** Plays four frames of a scene in which a unit is a pixel. `build` gives an object for `layer`, and what moves. */
function tracked(layer, build) {
  const scene = new Scene();
  const camera = new OrthographicCamera(-100, 100, 100, -100, -100, 100);
  const [object, move] = build(scene);
  object.layers.set(layer);
  scene.add(object);
  const graph = new ThreeGraph();
  const tracker = new SceneTracker(graph);
  const projection = camera.projectionMatrix.elements;
  const view = { root: scene, camera, projection, delta: DELTA, pose: null, width: 200, height: 200, pixelsPerDraw: 4 };
  for (let frame = 0; frame < 4; frame++) {
    move(STEP * frame);
    graph.beginFrame(camera, { enabled: true, autoUpdate: true });
    tracker.update(view);
    tracker.restore();
  }
  return { tracker, object };
}

describe.each([
  ['sees', 0, 1],
  ['does not see', 3, 0],
])('on a layer that the camera %s', (_, layer, share) => {
  test(`a mesh moves by ${share * STEP} px`, () => {
    const { tracker } = tracked(layer, () => {
      const mesh = box();
      return [mesh, slide(mesh)];
    });
    expect(tracker.motion.pixels).toBeCloseTo(share * STEP);
  });

  test(`an instance moves by ${share * STEP} px, and is ${share ? '' : 'not '}kept`, () => {
    const { tracker, object } = tracked(layer, () => {
      const { geometry, material } = box();
      const swarm = new InstancedMesh(geometry, material, 1);
      const move = (x) => {
        swarm.setMatrixAt(0, new Matrix4().makeTranslation(x, 0, 0));
        swarm.instanceMatrix.needsUpdate = true;
      };
      return [swarm, move];
    });
    expect(tracker.motion.pixels).toBeCloseTo(share * STEP);
    expect(tracker.find(object).instances !== null).toBe(share === 1);
  });

  test(`a sun that swings its shadows ${share ? 'changes' : 'does not change'} the lighting`, () => {
    const { tracker } = tracked(layer, (scene) => {
      const sun = new DirectionalLight();
      sun.position.z = 50;
      sun.castShadow = true;
      scene.add(box());
      return [sun, slide(sun)];
    });
    expect(Math.sign(tracker.motion.lighting)).toBe(share);
  });

  test(`glass before a mover is ${share ? '' : 'not '}drawn as an overlay`, () => {
    const { tracker } = tracked(layer, (scene) => {
      const [glass, mover] = [box({ transparent: true }), box()];
      glass.position.set(20, 0, 50);
      scene.add(mover);
      return [glass, slide(mover)];
    });
    expect(findOverlay(tracker).objects.size).toBe(share);
  });
});
