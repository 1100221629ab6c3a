import clear from '../../glsl/clear.frag?raw';
import { ZanzoError } from '../errors.js';
import { Encoding, type EncodingSettings } from './output/encoding.js';
import { OutputTarget } from './output/output-target.js';
import { Program } from './program.js';
import { Resources } from './resources.js';
import { CallerState } from './state/caller-state.js';
import { type DepthScope, depthScopes } from './state/depth-scope.js';

/** The settings of a pass that its context acts on, if it has them. */
type ContextSettings = object & Partial<EncodingSettings & { reversedZ: object | null }>;

/** Makes a pass behave like one draw call: it finds the output, borrows the GL state, and leaves both as they were. */
export class PassContext {
  readonly resources: Resources;
  readonly output: OutputTarget;
  readonly state: CallerState;
  readonly encoding = new Encoding();
  /** Clears the viewport by drawing over it. */
  readonly clear: Program<{ farDepth: number }, { DEPTH: boolean }>;
  /** That of the latest run: from its `reversedZ` setting or, for a `ReversedZ` itself, its own. */
  depthScope: DepthScope | null = null;
  #running = false;
  #scissoredAtCall = false;

  constructor(
    readonly owner: string,
    readonly gl: WebGL2RenderingContext,
  ) {
    this.resources = new Resources(owner, gl);
    this.output = new OutputTarget(this.resources);
    this.state = new CallerState(gl);
    this.clear = new Program(this.resources, clear);
    this.resources.onLoss(() => this.syncState());
  }

  /** Whether the scissor test was on at the call, and the scene has left it on. */
  get scissored(): boolean {
    return this.#scissoredAtCall && this.state.wasOn('SCISSOR_TEST');
  }

  syncState(): void {
    this.state.forgetCopies();
    this.output.forgetFramebuffers();
  }

  /** Calls `body` with the state borrowed, unless there is nothing to draw to. Returns whether the frame was drawn. */
  run(settings: ContextSettings, body: () => void): boolean {
    const { gl, owner, output, resources, state } = this;
    resources.assertAlive();
    if (this.#running) throw new ZanzoError('reentered', `${owner} was called from its own draw function.`);
    if (settings.reversedZ !== undefined) this.depthScope = settings.reversedZ && depthScopes.get(settings.reversedZ)!;
    if (this.depthScope && this.depthScope.gl !== gl) {
      throw new ZanzoError('bad-option', `${owner}: reversedZ belongs to another context.`);
    }
    if (gl.isContextLost()) return false;

    this.#running = true;
    let entered: DepthScope | null = null;
    try {
      if (!output.read()) return false;
      if (this.depthScope?.enter()) entered = this.depthScope;
      state.borrow();
      this.#scissoredAtCall = state.wasOn('SCISSOR_TEST');
      this.encoding.update(settings, output.info, resources.capabilities);
      this.encoding.OPAQUE ||= state.masksAlpha;
      body();
      resources.endFrame();
    } catch (error) {
      // Once the context is lost, any query may answer null and any allocation fail.
      if (!gl.isContextLost()) throw error;
    } finally {
      this.#running = false;
      state.giveBack();
      entered?.leave();
      output.restore();
    }
    return !gl.isContextLost();
  }

  clearScissorBox(): void {
    const { gl } = this;
    gl.enable(gl.SCISSOR_TEST);
    this.clear.draw({ farDepth: 0 }, { DEPTH: false });
    gl.disable(gl.SCISSOR_TEST);
  }
}
