import type { Camera, Object3D, Scene, SkinnedMesh } from 'three';
import { isWithin } from './hierarchy.js';
import type { Light } from './kinds.js';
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

  get hasCallback(): boolean {
    return this.#callback !== null;
  }

  nodeOf(object: Object3D): Node | undefined {
    return this.#byObject.get(object);
  }

  lightMoves(light: Light): boolean {
    return this.#isCarried(light) || (light.target !== undefined && this.#isCarried(light.target));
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

    if (callback && delta !== 0) this.#tryCallback(callback);
    this.#findWhatMoves();
    // A callback may also move what has no pose, as a shader's time.
    this.moves = delta !== 0 && (callback !== null || this.#interpolated.length > 0);
  }

  /** `restore` must follow. */
  pose(offset: number): void {
    if (offset === this.#offset) return;
    this.#offset = offset;
    try {
      this.#callback?.(offset);
    } finally {
      // Children first, so that each moving branch is updated once, while it is in the cache, and the rest not at all.
      const share = 1 + offset / this.#delta;
      for (let index = this.#interpolated.length - 1; index >= 0; index--) {
        const node = this.#interpolated[index];
        node.pose(share);
        if (node.leads) node.object.updateMatrixWorld(true);
      }
      if (this.#callback) this.#updateMatrices();
    }
  }

  restore(): void {
    try {
      this.pose(0);
    } finally {
      for (const node of this.#interpolated) node.handBack();
    }
  }

  /** Finds out what the callback poses. */
  #tryCallback(callback: PoseCallback): void {
    try {
      callback(-ODD_SHARE * this.#delta);
      this.#updateMatrices();
      for (const node of this.nodes) node.noticePosing();
    } finally {
      callback(0);
      this.#updateMatrices();
    }
  }

  #findWhatMoves(): void {
    let interpolated = 0;
    let lastParent: Object3D | null = null;
    let parentMoves = false;
    for (const node of this.nodes) {
      const { parent } = node.object;
      // Siblings come in runs, which saves most look-ups.
      if (parent !== lastParent) parentMoves = parent !== null && this.#isCarried(parent);
      lastParent = parent;
      node.carried = node.track.moves || node.posed || parentMoves;
      node.movesItself = node.carried || node.deforms;
      node.leads = node.track.moves && !parentMoves;
      if (node.interpolates) this.#interpolated[interpolated++] = node;
    }
    this.#interpolated.length = interpolated;
    // A skin may come before its bones.
    for (const node of this.nodes) {
      node.movesItself ||= (node.object as SkinnedMesh).skeleton?.bones.some(this.#isCarried) === true;
    }
  }

  readonly #isCarried = (object: Object3D): boolean => this.#byObject.get(object)?.carried === true;

  #updateMatrices(): void {
    if (this.#scene.matrixWorldAutoUpdate || this.#callback) this.#scene.updateMatrixWorld();
    if (this.#cameraRoot !== this.#scene) this.#cameraRoot.updateMatrixWorld();
  }

  #visit(object: Object3D, blurs: boolean): void {
    if (!object.visible && !isWithin(this.#camera, object)) return;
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
