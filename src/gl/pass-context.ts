import fill from '../../glsl/fill.frag?raw';
import { refuseAsync } from '../checks.js';
import { ZanzoError } from '../errors.js';
import { CallerState } from './state/caller-state.js';
import { type DepthScope, depthScopes } from './state/depth-scope.js';
import { OutputTarget } from './output/output-target.js';
import { Resources } from './resources.js';
import { Encoding, type EncodingSettings } from './output/encoding.js';
import { Program } from './program.js';

const NONE = {};

export interface SceneView {
  /** Bind this wherever the draw function would bind `null`, as after a shadow map. */
  readonly framebuffer: WebGLFramebuffer;
}

export type DrawScene = (view: SceneView) => void;

/** The settings of a pass that a draw call acts on, if it has them. */
type CallSettings = object & Partial<EncodingSettings & { reversedZ: object | null }>;

function fillsCanvas(gl: WebGL2RenderingContext, x: number, y: number, width: number, height: number): boolean {
  return x === 0 && y === 0 && width === gl.drawingBufferWidth && height === gl.drawingBufferHeight;
}

/** Makes a pass behave like one draw call: it finds the destination, runs callbacks, and leaves the context as it was. */
export class PassContext {
  readonly resources: Resources;
  readonly output: OutputTarget;
  readonly state: CallerState;
  readonly encoding = new Encoding();
  /** That of the latest run: from its `reversedZ` setting or, for a `ReversedZ` itself, its own. */
  depthScope: DepthScope | null = null;
  readonly #fill: Program;
  #running = false;
  #scissoredAtCall = false;
  #sceneFillsCanvas = false;
  #lastDraw: unknown = null;

  constructor(owner: string, gl: WebGL2RenderingContext) {
    this.resources = new Resources(owner, gl);
    this.output = new OutputTarget(this.resources);
    this.state = new CallerState(gl);
    this.#fill = new Program(this.resources, fill);
    this.resources.onLoss(() => this.syncState());
  }

  /** Whether the scissor test was on at the call, and the scene has left it on. */
  get scissored(): boolean {
    return this.#scissoredAtCall && this.state.wasOn('SCISSOR_TEST');
  }

  syncState(): void {
    this.state.forgetCopies();
    this.output.forgetSurfaces();
  }

  /** Calls `body` with the state borrowed, unless there is nothing to draw to. Returns whether the frame was drawn. */
  run<A, B, C>(settings: CallSettings, body: (a: A, b: B, c: C) => void, a: A, b?: B, c?: C): boolean {
    const { gl, owner } = this.resources;
    this.resources.assertAlive();
    if (this.#running) throw new ZanzoError('reentered', `${owner} was called from its own draw function.`);
    if (settings.reversedZ !== undefined) this.depthScope = settings.reversedZ && depthScopes.get(settings.reversedZ)!;
    if (this.depthScope && this.depthScope.gl !== gl) {
      throw new ZanzoError('bad-option', `${owner}: reversedZ belongs to another context.`);
    }
    if (gl.isContextLost()) return false;

    const callersReadBuffer = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    this.#running = true;
    this.#sceneFillsCanvas = false;
    let entered: DepthScope | null = null;
    try {
      if (!this.output.read()) return false;
      if (this.depthScope?.enter()) entered = this.depthScope;
      this.state.borrow();
      this.#scissoredAtCall = this.state.wasOn('SCISSOR_TEST');
      this.encoding.update(settings, this.output.info, this.resources.capabilities);
      this.encoding.OPAQUE ||= this.state.masksAlpha;
      body(a, b!, c!);
      this.resources.releaseUnneeded();
    } catch (error) {
      // Once the context is lost, any query may answer null and any allocation fail.
      if (!gl.isContextLost()) throw error;
    } finally {
      this.#running = false;
      this.#lastDraw = null;
      this.state.giveBack();
      entered?.leave();
      this.output.bindForScene(this.output.framebuffer);
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, callersReadBuffer);
      // A game that fits the viewport to the canvas inside its draw function must not be held to the old size.
      if (this.#sceneFillsCanvas) gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    }
    return !gl.isContextLost();
  }

  /** Runs the game's draw function into `view.framebuffer`, under the game's own state. */
  drawScene<View extends SceneView>(draw: (view: View) => unknown, view: View): void {
    const { gl, owner } = this.resources;
    this.output.bindForScene(view.framebuffer);
    this.state.giveBack();
    const result = draw(view);

    this.resources.assertAlive();
    refuseAsync(owner, result);
    if (gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) !== view.framebuffer) {
      throw new ZanzoError(
        'wrong-framebuffer',
        `${owner}: the draw function returned with another framebuffer bound. ` +
          'Where it binds null, bind the `framebuffer` of its argument.',
      );
    }
    // As seldom as can be, as WebGL makes a new array for every reading.
    const { framebuffer, viewport } = this.output;
    if (
      draw !== this.#lastDraw &&
      !framebuffer &&
      !fillsCanvas(gl, viewport.x, viewport.y, viewport.width, viewport.height)
    ) {
      const box = gl.getParameter(gl.VIEWPORT) as Int32Array;
      this.#sceneFillsCanvas ||= fillsCanvas(gl, box[0], box[1], box[2], box[3]);
    }
    this.#lastDraw = draw;
    this.state.borrow();
  }

  /** Draws `shader`, which writes through glsl/lib/output.glsl, into the destination. `inPlace` says that it discards where that is unchanged. */
  drawOutput(shader: Program, variant: { SKIP_EMPTY: boolean }, uniforms: object, inPlace = false): void {
    const { gl } = this.resources;
    this.output.bind(this.output.framebuffer);
    // Under a scissor, pixels outside the box stay, unless the scene moved the box and drew there. The box cannot be
    // read without a stall, so: empty the box, then write every pixel that is not empty.
    variant.SKIP_EMPTY = this.scissored && !inPlace;
    if (variant.SKIP_EMPTY) {
      gl.enable(gl.SCISSOR_TEST);
      this.#fill.draw(NONE, NONE);
      gl.disable(gl.SCISSOR_TEST);
    }
    shader.draw(variant, uniforms);
    variant.SKIP_EMPTY = false;
  }
}
