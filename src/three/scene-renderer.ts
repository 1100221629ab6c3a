import { type Camera, Color, type Object3D, type Scene, type WebGLRenderer } from 'three';
import { type Drawable, isDrawable } from './objects.js';

const color = new Color();
const encoded = { r: 0, g: 0, b: 0 };

/** Renders a scene whose matrices are up to date, whole or in part, and leaves it and the renderer as they were. */
export class SceneRenderer {
  renderer!: WebGLRenderer;
  scene!: Scene;
  camera!: Camera;
  /** Whether the shadow maps of the frame's first render serve the later ones. */
  shadowsRest = false;
  readonly #hidden: Object3D[] = [];
  readonly #masks: number[] = [];
  #shown: (object: Drawable) => boolean = () => true;
  #passClears: boolean | null = null;
  #shadowsDrawn = false;

  /** Begins a frame. In a composer, `passClears` takes the place of the renderer's `autoClear`. */
  aim(renderer: WebGLRenderer, scene: Scene, camera: Camera, passClears: boolean | null = null): void {
    this.renderer = renderer;
    this.scene = scene;
    this.camera = camera;
    this.#passClears = passClears;
    this.#shadowsDrawn = false;
  }

  /** Whether a whole render leaves nothing of the picture that was there. */
  get clearsColor(): boolean {
    const { autoClear, autoClearColor } = this.renderer;
    return autoClearColor && ((this.#passClears ?? autoClear) || this.scene.background !== null);
  }

  whole(): void {
    const { renderer } = this;
    if (this.#passClears) {
      // RenderPass clears with the colour that three last set, which was encoded for the canvas. The look must not change.
      const { r, g, b } = renderer.getClearColor(color).getRGB(encoded, renderer.outputColorSpace);
      renderer.state.buffers.color.setClear(r, g, b, renderer.getClearAlpha(), true);
      renderer.clear(renderer.autoClearColor, renderer.autoClearDepth, renderer.autoClearStencil);
    }
    this.#render(this.#passClears === null && renderer.autoClear, this.shadowsRest && this.#shadowsDrawn);
    this.#shadowsDrawn = true;
  }

  /** Writes only the depth of some objects, whatever their materials say. */
  depthOf(shown: (object: Drawable) => boolean): void {
    const { color, depth } = this.renderer.state.buffers;
    color.setMask(false);
    depth.setMask(true);
    color.setLocked(true);
    depth.setLocked(true);
    try {
      this.part(shown, true);
    } finally {
      color.setLocked(false);
      depth.setLocked(false);
    }
  }

  /** Some objects, under all the lights. With `onTop` there is no clear or background, and the shadow maps stay. */
  part(shown: (object: Drawable) => boolean, onTop: boolean): void {
    const { scene } = this;
    const { background } = scene;
    this.#shown = shown;
    try {
      // By layers, as `visible` would hide an object's children too.
      scene.traverseVisible(this.#hide);
      if (!onTop) return this.whole();
      scene.background = null;
      this.#render(false, true);
    } finally {
      while (this.#hidden.length > 0) this.#hidden.pop()!.layers.mask = this.#masks.pop()!;
      scene.background = background;
    }
  }

  #render(clears: boolean, keepsShadows: boolean): void {
    const { renderer, scene } = this;
    const { autoClear, shadowMap } = renderer;
    const { autoUpdate, needsUpdate } = shadowMap;
    const { matrixWorldAutoUpdate } = scene;
    renderer.autoClear = clears;
    scene.matrixWorldAutoUpdate = false;
    if (keepsShadows) shadowMap.autoUpdate = shadowMap.needsUpdate = false;
    try {
      renderer.render(scene, this.camera);
    } finally {
      renderer.autoClear = autoClear;
      scene.matrixWorldAutoUpdate = matrixWorldAutoUpdate;
      if (keepsShadows) {
        shadowMap.autoUpdate = autoUpdate;
        shadowMap.needsUpdate = needsUpdate;
      }
    }
  }

  readonly #hide = (object: Object3D): void => {
    if (!isDrawable(object) || this.#shown(object)) return;
    this.#hidden.push(object);
    this.#masks.push(object.layers.mask);
    object.layers.mask = 0;
  };
}
