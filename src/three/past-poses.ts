import { Matrix4, type Object3D } from 'three';
import { PoseHistory } from '../scene/pose-history.js';
import { placeOf } from './hierarchy.js';

/** One object of the hierarchy. */
interface Part {
  readonly history: PoseHistory;
  /** The matrix and the flag as the game left them. */
  readonly matrix: Matrix4;
  autoUpdate: boolean;
}

/** Records a hierarchy in each frame, and puts it back where it was at an earlier time. */
export class PastPoses {
  /** How far back it reaches, from the next `forget` on. */
  seconds = 0;
  readonly #root: Object3D;
  readonly #pose = { matrix: new Matrix4().elements };
  readonly #toParent = new Matrix4();
  #parts = new WeakMap<Object3D, Part>();
  #time = 0;

  constructor(root: Object3D) {
    this.#root = root;
  }

  forget(): void {
    this.#parts = new WeakMap();
  }

  record(time: number): void {
    const root = this.#root;
    this.#time = time;
    root.updateWorldMatrix(true, true);
    root.traverse(this.#recordPart);
    if (root.parent) this.#toParent.copy(root.parent.matrixWorld).invert();
    else this.#toParent.identity();
  }

  /** `restore` must follow. */
  pose(time: number): void {
    this.#time = time;
    this.#root.traverse(this.#posePart);
    this.#root.updateMatrixWorld(true);
  }

  restore(): void {
    this.#root.traverse(this.#restorePart);
    this.#root.updateMatrixWorld(true);
  }

  readonly #recordPart = (object: Object3D): void => {
    let part = this.#parts.get(object);
    if (!part) {
      part = { history: new PoseHistory({ seconds: this.seconds }), matrix: new Matrix4(), autoUpdate: true };
      this.#parts.set(object, part);
    }
    part.matrix.copy(placeOf(object));
    part.autoUpdate = object.matrixAutoUpdate;
    // The root's past stays where it was in the world, even if its parent moves on.
    this.#pose.matrix = (object === this.#root ? object.matrixWorld : part.matrix).elements;
    part.history.record(this.#time, this.#pose);
  };

  readonly #posePart = (object: Object3D): void => {
    const part = this.#parts.get(object);
    if (!part) return;
    part.history.matrixAt(placeOf(object).elements, this.#time);
    if (object === this.#root && object.matrixWorldAutoUpdate) object.matrix.premultiply(this.#toParent);
    object.matrixAutoUpdate = false;
  };

  readonly #restorePart = (object: Object3D): void => {
    const part = this.#parts.get(object);
    if (!part) return;
    placeOf(object).copy(part.matrix);
    object.matrixAutoUpdate = part.autoUpdate;
  };
}
