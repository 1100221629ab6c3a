import { mat4, quat } from 'gl-matrix';
import { Look, Placement } from '../../src/scene/scene-graph.ts';
import { SceneTracker } from '../../src/scene/scene-tracker.ts';

export const SOLID = Look.DRAWN | Look.OPAQUE | Look.WRITES_DEPTH;
export const GLASS = Look.DRAWN | Look.LATE;
export const DELTA = 1 / 60;

/** A square 10 wide. `turn` is in radians about z, and `posed` is the matrix that overrides the game's. */
export function thing(parent, fields = {}) {
  const object = { x: 0, y: 0, z: 0, turn: 0, scale: [1, 1, 1], look: SOLID, half: 5, placement: 0, posed: null };
  Object.assign(object, { parent, children: [], world: mat4.identity([]) }, fields);
  parent?.children.push(object);
  return object;
}

const matrixOf = ({ posed, x, y, z, turn, scale }) =>
  posed ?? mat4.fromRotationTranslationScale([], quat.setAxisAngle([], [0, 0, 1], turn), [x, y, z], scale);

export const graph = {
  parent: (object) => object.parent,
  children: (object) => object.children,
  placement: (object) => object.placement | (object.hidden ? Placement.HIDDEN : 0),
  look: (object) => object.look,
  box(out, { half, depth = 0 }) {
    Object.assign(out.min, [-half, -half, 0 - depth]);
    Object.assign(out.max, [half, half, depth]);
    return half !== null;
  },
  matrix: (object, scratch) => mat4.copy(scratch, matrixOf(object)),
  worldMatrix: (object, scratch) => mat4.copy(scratch, object.world),
  setMatrix(object, matrix) {
    object.posed = [...matrix];
    object.poses = (object.poses ?? 0) + 1;
  },
  release(object) {
    object.posed = null;
    return object.hooked === true;
  },
  update(object) {
    mat4.multiply(object.world, object.parent?.world ?? mat4.identity([]), matrixOf(object));
    object.children.forEach(graph.update);
  },
  angles: (object) => ({ x: 0, y: 0, z: object.turn, order: 'XYZ' }),
  morphWeights: (object) => object.weights,
  bones: (object) => object.bones,
  instances: (object) => object.instances,
  uploadInstances: (object) => ++object.instances.version,
  describeLight: (out, object) => Object.assign(out, object.light),
  setProjection: (camera, projection) => mat4.copy(camera.projection, projection),
};

/** Every number that moves an object or its descendants, as its owner and its key. */
function numbersOf(object) {
  const lists = [object.weights, object.instances?.values, object.projection].filter(Boolean);
  return [
    ...['x', 'y', 'z', 'turn'].map((key) => [object, key]),
    ...lists.flatMap((list) => [...list.keys()].map((key) => [list, key])),
    ...object.children.flatMap(numbersOf),
  ];
}

/** A world in which a unit is a pixel, in a view 200 wide and high. */
export function game(settings = {}) {
  const root = thing(null, { look: 0, half: null });
  const projection = settings.projection ?? mat4.ortho([], -100, 100, -100, 100, -1, 1);
  const camera = thing(null, { look: 0, half: null, projection });
  const tracker = new SceneTracker(graph);
  const view = { root, camera, projection, delta: DELTA, pose: null, width: 200, height: 200, pixelsPerDraw: 4 };
  Object.assign(view, settings);
  const frame = (change) => {
    change?.();
    tracker.update(view);
    const { motion } = tracker;
    tracker.restore();
    return motion;
  };
  /** Makes a change, after two frames that lead up to it at the same speed, as a step from rest is not blurred. */
  const leadIn = (change) => {
    const numbers = [root, camera].flatMap(numbersOf);
    const before = numbers.map(([owner, key]) => owner[key]);
    change();
    const after = numbers.map(([owner, key]) => owner[key]);
    for (const share of [-1, 0, 1]) {
      numbers.forEach(([owner, key], at) => (owner[key] = (1 - share) * before[at] + share * after[at]));
      for (const [{ instances }, key] of numbers) if (instances && key === 'x') instances.version++;
      if (share < 1) frame();
    }
  };
  return { root, camera, tracker, view, frame, leadIn };
}
