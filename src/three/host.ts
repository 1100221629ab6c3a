import {
  BufferGeometry,
  type Camera,
  type DepthModes,
  type Material,
  Mesh,
  OrthographicCamera,
  Scene,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import { checkHooks, disposeWithShaders, passingDepthFunc, standInForCanvas, unmaskBuffers } from './hooks.js';

export interface Resource {
  /** Frames since its last use. Without this field it is kept until the pass is disposed of, as programs are. */
  idleFrames?: number;
  readonly bytes: number;
  release(): void;
}

/** About five seconds: a pause in the motion frees nothing, and a method that is given up does. */
const MOST_IDLE_FRAMES = 300;

/** A pass's hold on one renderer: it owns the pass's GPU objects, and lets it make single draws. */
export class Host {
  readonly gl: WebGL2RenderingContext;
  readonly canvas: WebGLContextAttributes;
  readonly passingDepthFunc: DepthModes;
  /** For draws whose shaders use no camera. */
  readonly camera = new OrthographicCamera();
  readonly #screen = new Mesh(new BufferGeometry());
  readonly #state: unknown;
  readonly #resources = new Set<Resource>();
  /** A mesh for each of the pass's materials. */
  readonly #compiled = new Scene();
  readonly #nothing = new Scene();
  readonly #nowhere = new WebGLRenderTarget(1, 1, { depthBuffer: false });
  #isDrawing = false;

  constructor(
    readonly owner: string,
    readonly renderer: WebGLRenderer,
  ) {
    checkHooks(owner, renderer);
    this.gl = renderer.getContext() as WebGL2RenderingContext;
    this.canvas = this.gl.getContextAttributes() ?? {};
    this.passingDepthFunc = passingDepthFunc(renderer);
    this.#state = renderer.state;
  }

  get bytes(): number {
    let total = 0;
    for (const { bytes } of this.#resources) total += bytes;
    return total;
  }

  get rendersHalfFloat(): boolean {
    const { extensions } = this.renderer;
    return extensions.has('EXT_color_buffer_float') || extensions.has('EXT_color_buffer_half_float');
  }

  /** False also after a lost context was restored, as three then makes its state anew. */
  serves(renderer: WebGLRenderer): boolean {
    return renderer.state === this.#state;
  }

  own(resource: Resource): void {
    this.#resources.add(resource);
  }

  /** Takes a material of the pass, and starts compiling it. */
  compile<Own extends Material>(material: Own): Own {
    const mesh = new Mesh(this.#screen.geometry, material);
    this.#compiled.add(mesh);
    // Older versions lose track of a render if they compile inside it. The draw that follows compiles the material.
    if (!this.#isDrawing) this.renderer.compile(mesh, this.camera);
    return material;
  }

  /** Resolves once no material of the pass would make a draw wait. */
  whenCompiled(): Promise<unknown> {
    return this.renderer.compileAsync(this.#compiled, this.camera);
  }

  /**
   * Runs `body`, which may set targets and call `renderBufferDirect`. three takes such draws only during a render, so
   * this is one of an empty scene. Unlike a render for each, they resolve no samples and skip `outputBufferType`'s stage.
   */
  drawing(body: () => void): void {
    const { renderer } = this;
    // A render sets the clear colour for its kind of target, and a later `renderer.clear` must find the canvas's.
    standInForCanvas(this.#nowhere, true);
    this.#nowhere.texture.colorSpace = renderer.outputColorSpace;
    renderer.setRenderTarget(this.#nowhere);
    let failure: { error: unknown } | undefined;
    this.#nothing.onAfterRender = () => {
      this.#isDrawing = true;
      try {
        body();
      } catch (error) {
        // An error that passed through three would leave its stack of renders one deeper.
        failure = { error };
      }
      this.#isDrawing = false;
    };
    this.renderOver(this.#nothing, this.camera);
    this.#nothing.onAfterRender = () => {};
    unmaskBuffers(renderer);
    if (failure) throw failure.error;
  }

  /** Inside `drawing`: draws to the current target with a material that makes its vertices from their indices. */
  drawScreen(material: Material, vertices: number): void {
    const screen = this.#screen;
    screen.geometry.setDrawRange(0, vertices);
    this.renderer.renderBufferDirect(this.camera, this.#nothing, screen.geometry, material, screen, null as never);
  }

  /** three resolves the current target's samples, and makes its mipmaps, only at the end of a render. */
  resolve(withDepth: boolean): void {
    const target = this.renderer.getRenderTarget();
    if (!target || !(target.samples > 0 || target.texture.generateMipmaps)) return;
    const { resolveDepthBuffer } = target;
    target.resolveDepthBuffer &&= withDepth;
    this.renderOver(this.#nothing, this.camera);
    target.resolveDepthBuffer = resolveDepthBuffer;
  }

  /** A render that does not clear the target, nor the counts in `renderer.info`. */
  renderOver(scene: Scene, camera: Camera): void {
    const { renderer } = this;
    const { autoClear, info } = renderer;
    const { autoReset } = info;
    renderer.autoClear = info.autoReset = false;
    try {
      renderer.render(scene, camera);
    } finally {
      renderer.autoClear = autoClear;
      info.autoReset = autoReset;
    }
  }

  endFrame(): void {
    this.releaseImages(MOST_IDLE_FRAMES);
    for (const resource of this.#resources) if (resource.idleFrames !== undefined) resource.idleFrames++;
  }

  /** Frees the images that have gone unused for at least `frames`. Each is owned anew when it is next used. */
  releaseImages(frames: number): void {
    for (const resource of this.#resources)
      if ((resource.idleFrames ?? -1) >= frames && this.#resources.delete(resource)) resource.release();
  }

  dispose(): void {
    // What a lost context made is gone, and deleting it from the restored one would be an error.
    if (!this.serves(this.renderer)) return;
    for (const resource of this.#resources) resource.release();
    for (const mesh of this.#compiled.children) disposeWithShaders(this.renderer, (mesh as Mesh).material as Material);
    this.#nowhere.dispose();
    this.#screen.geometry.dispose();
  }
}
