import { type Camera, Color, type Object3D, type Scene, type WebGLRenderer } from 'three';
import { type Drawable, isDrawable } from './kinds.js';

const color = new Color();
const encoded = { r: 0, g: 0, b: 0 };

/** Renders a scene whose matrices are up to date, whole or in part, and leaves it and the renderer as they were. */
export class SceneRenderer {
  readonly #hidden: Object3D[] = [];
  readonly #masks: number[] = [];
  #shown: (object: Drawable) => boolean = () => true;
  #renderer!: WebGLRenderer;
  #scene!: Scene;
  #camera!: Camera;
  #inComposer = false;

  aim(renderer: WebGLRenderer, scene: Scene, camera: Camera, inComposer: boolean): void {
    this.#renderer = renderer;
    this.#scene = scene;
    this.#camera = camera;
    this.#inComposer = inComposer;
  }

  /** Cleared, whatever `autoClear` says, as by `RenderPass`. */
  whole(): void {
    const renderer = this.#renderer;
    if (this.#inComposer) {
      // RenderPass clears with the colour that three last set, which was encoded for the canvas. The look must not change.
      const { r, g, b } = renderer.getClearColor(color).getRGB(encoded, renderer.outputColorSpace);
      renderer.state.buffers.color.setClear(r, g, b, renderer.getClearAlpha(), true);
      renderer.clear();
    }
    this.#render(!this.#inComposer);
  }

  /** Some objects, under all the lights. With `onTop` there is no clear or background, and the shadow maps stay. */
  part(shown: (object: Drawable) => boolean, onTop: boolean): void {
    const scene = this.#scene;
    const { shadowMap } = this.#renderer;
    const { autoUpdate, needsUpdate } = shadowMap;
    const { background } = scene;
    this.#shown = shown;
    try {
      // By layers, as `visible` would hide an object's children too.
      scene.traverseVisible(this.#hide);
      if (!onTop) return this.whole();
      scene.background = null;
      shadowMap.autoUpdate = shadowMap.needsUpdate = false;
      this.#render(false);
    } finally {
      while (this.#hidden.length > 0) this.#hidden.pop()!.layers.mask = this.#masks.pop()!;
      scene.background = background;
      shadowMap.autoUpdate = autoUpdate;
      if (onTop) shadowMap.needsUpdate = needsUpdate;
    }
  }

  #render(clears: boolean): void {
    const renderer = this.#renderer;
    const scene = this.#scene;
    const { autoClear } = renderer;
    const { matrixWorldAutoUpdate } = scene;
    renderer.autoClear = clears;
    scene.matrixWorldAutoUpdate = false;
    try {
      renderer.render(scene, this.#camera);
    } finally {
      renderer.autoClear = autoClear;
      scene.matrixWorldAutoUpdate = matrixWorldAutoUpdate;
    }
  }

  readonly #hide = (object: Object3D): void => {
    if (!isDrawable(object) || this.#shown(object)) return;
    this.#hidden.push(object);
    this.#masks.push(object.layers.mask);
    object.layers.mask = 0;
  };
}
