import { type Camera, Color, type Object3D, Scene } from 'three';
import { lockDepthOnly, renderWithout } from './hooks.js';
import type { Host } from './host.js';
import { type Drawable, isDrawable } from './objects.js';

const clearColor = new Color();

/** Renders a scene whose matrices are up to date into the current target, whole or in part, and leaves it as it was. */
export class SceneRenderer {
  scene!: Scene;
  camera!: Camera;
  /** Whether the shadow maps of the frame's first render serve the later ones. */
  shadowsRest = false;
  readonly #host: Host;
  /** Borrows the scene's children for a part, which then has no background and does not call the scene's hooks. */
  readonly #stage = new Scene();
  #passClears: boolean | null = null;
  #shadowsDrawn = false;

  constructor(host: Host) {
    this.#host = host;
    this.#stage.matrixWorldAutoUpdate = false;
  }

  /** In a composer, `passClears` takes the place of the renderer's `autoClear`. */
  beginFrame(scene: Scene, camera: Camera, passClears: boolean | null = null): void {
    this.scene = scene;
    this.camera = camera;
    this.#passClears = passClears;
    this.#shadowsDrawn = false;
  }

  /** What a whole render leaves of the buffers as they were. A background colour makes three clear in any case. */
  get keeps(): { color: boolean; depth: boolean } {
    const { autoClear, autoClearColor, autoClearDepth } = this.#host.renderer;
    const { background } = this.scene;
    const clears = (this.#passClears ?? autoClear) || (background as Color | null)?.isColor === true;
    return {
      color: !(autoClearColor && (clears || background !== null)),
      depth: !(clears && autoClearDepth),
    };
  }

  /** All of the scene but the `hidden` objects. Those that are only `unseen` still cast shadows, and show in mirrors. */
  whole(hidden: Iterable<Object3D> = [], unseen?: (object: Object3D) => boolean): void {
    const { renderer } = this.#host;
    const { scene, camera } = this;
    const { autoClear } = renderer;
    const { matrixWorldAutoUpdate } = scene;
    if (this.#passClears) this.#clearAsRenderPass();
    renderer.autoClear &&= this.#passClears === null;
    scene.matrixWorldAutoUpdate = false;
    const render = (): void => renderer.render(scene, camera);
    try {
      this.#hiding(hidden, this.shadowsRest && this.#shadowsDrawn, () =>
        unseen ? renderWithout(renderer, camera, unseen, render) : render(),
      );
    } finally {
      renderer.autoClear = autoClear;
      scene.matrixWorldAutoUpdate = matrixWorldAutoUpdate;
    }
    this.#shadowsDrawn = true;
  }

  /** Some objects, under all the lights, over what the target holds. The shadow maps stay. */
  part(shown: (object: Drawable) => boolean): void {
    const { scene } = this;
    const { fog, environment, environmentIntensity, overrideMaterial } = scene;
    const hidden: Object3D[] = [];
    scene.traverseVisible((object) => isDrawable(object) && !shown(object) && hidden.push(object));
    const stage = Object.assign(this.#stage, { fog, environment, environmentIntensity, overrideMaterial });
    if (scene.environmentRotation) stage.environmentRotation.copy(scene.environmentRotation);
    stage.children = [scene];
    this.#hiding(hidden, true, () => this.#host.renderOver(stage, this.camera));
  }

  /** Writes only the depth of some objects, whatever their materials say. */
  depthOf(shown: (object: Drawable) => boolean): void {
    lockDepthOnly(this.#host.renderer, true);
    try {
      this.part(shown);
    } finally {
      lockDepthOnly(this.#host.renderer, false);
    }
  }

  /** `RenderPass` clears with the colour that three last set, which was encoded for the canvas. The look must not change. */
  #clearAsRenderPass(): void {
    const { renderer } = this.#host;
    const target = renderer.getRenderTarget();
    renderer.setRenderTarget(null);
    renderer.setClearColor(renderer.getClearColor(clearColor), renderer.getClearAlpha());
    renderer.setRenderTarget(target);
    renderer.clear(renderer.autoClearColor, renderer.autoClearDepth, renderer.autoClearStencil);
  }

  /** Hides by layers, as `visible` would hide an object's children too. */
  #hiding(objects: Iterable<Object3D>, keepsShadows: boolean, render: () => void): void {
    const { shadowMap } = this.#host.renderer;
    const { autoUpdate, needsUpdate } = shadowMap;
    const hidden = [...objects];
    const masks = hidden.map(({ layers }) => layers.mask);
    for (const { layers } of hidden) layers.mask = 0;
    if (keepsShadows) shadowMap.autoUpdate = shadowMap.needsUpdate = false;
    try {
      render();
    } finally {
      hidden.forEach(({ layers }, index) => (layers.mask = masks[index]));
      if (keepsShadows) Object.assign(shadowMap, { autoUpdate, needsUpdate });
    }
  }
}
