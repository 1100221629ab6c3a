import type { Camera, Object3D, Scene } from 'three';
import { Node } from './node.js';

/** Poses the scene `offset` seconds from the frame's own time. */
export type PoseCallback = (offset: number) => void;

/** A share of the frame at which no round number of turns looks like none. */
export const ODD_SHARE = 0.3819660112501051;

/** Remembers the last frame's poses, and puts the scene at any time between that frame and this. */
export class SceneMemory {
  /** Everything in sight, parents first. */
  readonly nodes: Node[] = [];
  /** Whether anything at all differs within the frame. */
  moves = false;
  readonly #byObject = new WeakMap<Object3D, Node>();
  readonly #interpolated: Node[] = [];
  #frame = 0;
  #count = 0;
  #delta = 0;
  #offset = 0;
  #callback: PoseCallback | null = null;
  #scene!: Scene;
  #camera!: Camera;
  #cameraRoot!: Object3D;

  nodeOf(object: Object3D): Node | undefined {
    return this.#byObject.get(object);
  }

  /** Nothing is interpolated in the next frame; or, given an object, only that and its descendants are not. */
  forget(object?: Object3D): void {
    if (!object) this.#frame++;
    object?.traverse((part) => this.#byObject.get(part)?.forget());
  }

  remember(scene: Scene, camera: Camera, delta: number, callback: PoseCallback | null): void {
    if (camera !== this.#camera) this.forget();
    this.#scene = scene;
    this.#camera = this.#cameraRoot = camera;
    while (this.#cameraRoot.parent) this.#cameraRoot = this.#cameraRoot.parent;
    this.#delta = delta;
    this.#callback = callback;
    this.#frame++;
    this.#count = this.#offset = 0;
    this.#updateMatrices();
    this.#visit(scene, true);
    if (this.#cameraRoot !== scene) this.#visit(this.#cameraRoot, true);
    this.nodes.length = this.#count;

    if (callback && delta !== 0) {
      try {
        callback(-ODD_SHARE * delta);
        this.#updateMatrices();
        for (const node of this.nodes) node.noticePosing();
      } finally {
        callback(0);
        this.#updateMatrices();
      }
    }
    let interpolated = 0;
    let lastParent: Object3D | null = null;
    let parentMoves = false;
    // A callback may also move what has no pose, as a shader's time.
    this.moves = callback !== null;
    for (const node of this.nodes) {
      const { parent } = node.object;
      // Siblings come in runs, which saves most look-ups.
      if (parent !== lastParent) parentMoves = parent !== null && this.#byObject.get(parent)?.carried === true;
      lastParent = parent;
      node.carried = node.track.moves || node.posed || parentMoves;
      node.leads = node.track.moves && !parentMoves;
      if (node.interpolates) this.#interpolated[interpolated++] = node;
    }
    this.#interpolated.length = interpolated;
    this.moves = delta !== 0 && (this.moves || interpolated > 0);
  }

  /** `restore` must follow. */
  pose(offset: number): void {
    if (offset === this.#offset) return;
    this.#offset = offset;
    this.#callback?.(offset);
    this.#interpolate(1 + offset / this.#delta, false);
  }

  restore(): void {
    this.#offset = 0;
    try {
      this.#callback?.(0);
    } finally {
      this.#interpolate(1, true);
    }
  }

  #interpolate(share: number, handsBack: boolean): void {
    // Children first, so that each moving branch is updated once, while it is in the cache, and the rest not at all.
    for (let index = this.#interpolated.length - 1; index >= 0; index--) {
      const node = this.#interpolated[index];
      node.pose(share);
      if (node.leads) node.object.updateMatrixWorld(true);
    }
    if (this.#callback) this.#updateMatrices();
    if (handsBack) for (const node of this.#interpolated) node.handBack();
  }

  #updateMatrices(): void {
    if (this.#scene.matrixWorldAutoUpdate || this.#callback) this.#scene.updateMatrixWorld();
    if (this.#cameraRoot !== this.#scene) this.#cameraRoot.updateMatrixWorld();
  }

  #visit(object: Object3D, blurs: boolean): void {
    if (!object.visible && object !== this.#camera) return;
    // Most objects are where they were in the last frame's order.
    const listed = this.nodes[this.#count] as Node | undefined;
    let node = listed?.object === object ? listed : this.#byObject.get(object);
    if (!node) this.#byObject.set(object, (node = new Node(object)));
    blurs &&= object.userData.motionBlur !== false;
    node.remember(blurs && node.seenIn === this.#frame - 1, this.#camera);
    node.seenIn = this.#frame;
    this.nodes[this.#count++] = node;
    for (const child of object.children) this.#visit(child, blurs);
  }
}
