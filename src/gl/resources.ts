import { show } from '../checks.js';
import { ZanzoError } from '../errors.js';
import type { Capabilities } from './capabilities.js';
import { StateTracker } from './state/state-tracker.js';

/** Holds GL objects, and makes them again when it is next used after `release`. */
export interface Resource {
  /** Frames since its last use. Without this field it is kept regardless, as programs are. */
  idleFrames?: number;
  readonly bytes: number;
  release(): void;
}

/** About five seconds: a pause in the motion frees nothing, and a method that is given up does. */
const MOST_IDLE_FRAMES = 300;

/** The GL objects of one pass: counts their memory, and frees them when unused, lost or disposed. */
export class Resources {
  readonly state: StateTracker;
  disposed = false;
  /** Counts the programs compiled so far. */
  programsMade = 0;
  readonly #leaveTracker: () => void;
  readonly #resources: Resource[] = [];
  readonly #lossListeners: (() => void)[] = [];

  constructor(
    readonly owner: string,
    readonly gl: WebGL2RenderingContext,
  ) {
    // Not instanceof: the context may come from another window, or be wrapped by a debugger.
    if (typeof (gl as Partial<WebGL2RenderingContext> | null)?.texStorage2D !== 'function') {
      throw new ZanzoError('not-webgl2', `${owner}: gl is ${show(gl)}. It must come from getContext('webgl2').`);
    }
    [this.state, this.#leaveTracker] = StateTracker.join(gl, this);
  }

  get capabilities(): Capabilities {
    return this.state.capabilities;
  }

  get bytes(): number {
    let total = 0;
    for (const resource of this.#resources) total += resource.bytes;
    return total;
  }

  own(resource: Resource): void {
    this.#resources.push(resource);
  }

  onLoss(listener: () => void): void {
    this.#lossListeners.push(listener);
  }

  /** Memory follows what frames use, without each pass listing what a change makes redundant. */
  endFrame(): void {
    this.releaseImages(MOST_IDLE_FRAMES);
    for (const resource of this.#resources) if (resource.idleFrames !== undefined) resource.idleFrames++;
  }

  /** Frees the images that have gone unused for at least `frames`. */
  releaseImages(frames: number): void {
    for (const resource of this.#resources) if ((resource.idleFrames ?? -1) >= frames) resource.release();
  }

  assertAlive(): void {
    if (this.disposed) throw new ZanzoError('disposed', `${this.owner} was disposed. Make a new one.`);
  }

  dispose(): void {
    this.disposed = true;
    for (const resource of this.#resources) resource.release();
    this.#leaveTracker();
  }

  forgetContext(): void {
    for (const resource of this.#resources) resource.release();
    for (const listener of this.#lossListeners) listener();
  }
}
