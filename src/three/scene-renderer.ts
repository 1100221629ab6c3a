import {
  type Camera,
  Color,
  type Material,
  type Object3D,
  type Scene,
  type Vector4,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import type { PassContext } from '../gl/pass-context.js';
import type { PassFrame } from './composer-pass.js';
import { type Host, renderOver } from './host.js';
import { drawInto, lockDepthOnly, setClearColor } from './hooks.js';
import { type Drawable, isDrawable, someMaterial } from './objects.js';

const usesStencil = ({ stencilWrite }: Material): boolean => stencilWrite;

const color = new Color();
const encoded = { r: 0, g: 0, b: 0 };

/** Renders a scene whose matrices are up to date, whole or in part, and leaves it and the renderer as they were. */
export class SceneRenderer {
  renderer!: WebGLRenderer;
  scene!: Scene;
  camera!: Camera;
  /** Whether the shadow maps of the frame's first render serve the later ones. */
  shadowsRest = false;
  readonly #context: PassContext;
  /** Stands for a framebuffer of the pass. */
  readonly #proxy = new WebGLRenderTarget(1, 1);
  #host!: Host;
  #output: WebGLRenderTarget | null = null;
  readonly #hidden: Object3D[] = [];
  readonly #masks: number[] = [];
  #passClears: boolean | null = null;
  #shadowsDrawn = false;

  constructor(context: PassContext) {
    this.#context = context;
  }

  /** Begins a frame to `output`. In a composer, `passClears` takes the place of the renderer's `autoClear`. */
  aim({ host, output }: PassFrame, scene: Scene, camera: Camera, passClears: boolean | null = null): void {
    const renderer = (this.renderer = (this.#host = host).renderer);
    const { gl } = this.#context;
    const proxy = this.#proxy;
    host.setTarget((this.#output = output));
    proxy.texture.colorSpace = output ? output.texture.colorSpace : renderer.outputColorSpace;
    proxy.width = output?.width ?? gl.drawingBufferWidth;
    proxy.height = output?.height ?? gl.drawingBufferHeight;
    renderer.getCurrentViewport(proxy.viewport);
    proxy.scissorTest = output?.scissorTest ?? renderer.getScissorTest();
    if (output) proxy.scissor.copy(output.scissor);
    else renderer.getScissor(proxy.scissor).multiplyScalar(renderer.getPixelRatio()).round();
    this.scene = scene;
    this.camera = camera;
    this.#passClears = passClears;
    this.#shadowsDrawn = false;
  }

  /** In window pixels. */
  get viewport(): Vector4 {
    return this.#proxy.viewport;
  }

  /** In a draw function: has the renders of `draw` go to its framebuffer, as they would to the frame's output. */
  into(framebuffer: WebGLFramebuffer, draw: () => void): void {
    if (framebuffer === this.#context.output.framebuffer) this.#host.setTarget(this.#output);
    else drawInto(this.renderer, framebuffer, this.#proxy, this.#output);
    draw();
  }

  /** What a whole render leaves of the buffers as they were. A background colour makes three clear in any case. */
  get keeps(): { color: boolean; depth: boolean } {
    const { autoClear, autoClearColor, autoClearDepth } = this.renderer;
    const { background } = this.scene;
    const clears = (this.#passClears ?? autoClear) || (background as Color | null)?.isColor === true;
    return {
      color: !(autoClearColor && (clears || background !== null)),
      depth: !(clears && autoClearDepth),
    };
  }

  /** Whether the output's stencil matters to the scene, or the scene's to what is drawn later. */
  get sharesStencil(): boolean {
    let shares = false;
    if (!this.#context.output.info.stencil) return false;
    this.scene.traverseVisible((object) => (shares ||= isDrawable(object) && someMaterial(object, usesStencil)));
    return shares;
  }

  /** Without the objects that `left` is true of. They still cast shadows, and show in mirrors. */
  without(left: (object: Object3D) => boolean): void {
    const { renderer, camera } = this;
    const draw = Reflect.get(renderer, 'renderBufferDirect');
    renderer.renderBufferDirect = (from, scene, geometry, material, object, group) => {
      if (from !== camera || !left(object)) draw.call(renderer, from, scene, geometry, material, object, group);
    };
    try {
      this.whole();
    } finally {
      renderer.renderBufferDirect = draw;
    }
  }

  /** Another scene, which leaves the picture and `renderer.info`'s counts. */
  alone(scene: Scene): void {
    renderOver(this.renderer, scene, this.camera);
  }

  whole(): void {
    const { renderer } = this;
    if (this.#passClears) {
      // RenderPass clears with the colour that three last set, which was encoded for the canvas. The look must not change.
      setClearColor(
        renderer,
        renderer.getClearColor(color).getRGB(encoded, renderer.outputColorSpace),
        renderer.getClearAlpha(),
      );
      renderer.clear(renderer.autoClearColor, renderer.autoClearDepth, renderer.autoClearStencil);
    }
    this.#render(this.#passClears === null && renderer.autoClear, this.shadowsRest && this.#shadowsDrawn);
    this.#shadowsDrawn = true;
  }

  /** Writes only the depth of some objects, whatever their materials say. */
  depthOf(shown: (object: Drawable) => boolean): void {
    lockDepthOnly(this.renderer, true);
    try {
      this.part(shown);
    } finally {
      lockDepthOnly(this.renderer, false);
    }
  }

  /** Some objects, under all the lights. There is no clear or background, and the shadow maps stay. */
  part(shown: (object: Drawable) => boolean): void {
    const { scene } = this;
    const { background } = scene;
    try {
      // By layers, as `visible` would hide an object's children too.
      scene.traverseVisible((object) => {
        if (!isDrawable(object) || shown(object)) return;
        this.#hidden.push(object);
        this.#masks.push(object.layers.mask);
        object.layers.mask = 0;
      });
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
}
