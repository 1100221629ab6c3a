import { ZanzoError } from '../errors.js';
import { Encoding, type EncodingSettings } from './output/encoding.js';
import { OutputTarget, type Rectangle } from './output/output-target.js';
import { Resources } from './resources.js';
import { type DepthScope, depthScopes } from './state/depth-scope.js';
import type { StateTracker } from './state/state-tracker.js';

/** The settings of a pass that its context acts on, if it has them. */
type ContextSettings = object & Partial<EncodingSettings & { reversedZ: object | null }>;

/** Makes a pass behave like one draw call: it finds the output, borrows the GL state, and leaves both as they were. */
export class PassContext {
  readonly resources: Resources;
  readonly output: OutputTarget;
  readonly state: StateTracker;
  readonly encoding = new Encoding();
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
    this.state = this.resources.state;
  }

  /** Whether the scissor test was on at the call, and the scene has left it on. */
  get scissored(): boolean {
    return this.#scissoredAtCall && this.state.isOn(this.gl.SCISSOR_TEST);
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
    let leaveDepthScope;
    try {
      state.refresh();
      if (!output.read()) return false;
      leaveDepthScope = this.depthScope?.enter();
      state.borrow();
      this.#scissoredAtCall = state.isOn(gl.SCISSOR_TEST);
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
      leaveDepthScope?.();
      output.restore();
    }
    return !gl.isContextLost();
  }

  /** Clears `buffers` of the bound framebuffer to transparent and far, inside `part` alone. */
  clear(buffers: GLbitfield, part?: Rectangle): void {
    const { gl, state } = this;
    if (buffers & gl.COLOR_BUFFER_BIT) gl.clearColor(0, 0, 0, 0);
    if (buffers & gl.DEPTH_BUFFER_BIT) gl.clearDepth(state.depthIsReversed ? 0 : 1);
    if (buffers & gl.STENCIL_BUFFER_BIT) gl.stencilMask(0xff);
    if (!part) return gl.clear(buffers);
    gl.enable(gl.SCISSOR_TEST);
    gl.scissor(part.left, part.bottom, part.right - part.left, part.top - part.bottom);
    gl.clear(buffers);
    gl.disable(gl.SCISSOR_TEST);
    gl.scissor(...state.scissor.values);
  }
}
