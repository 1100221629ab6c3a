import { Capabilities } from '../capabilities.js';
import { Attachments } from './attachments.js';
import { GameState } from './game-state.js';
import { intercept, type Interceptor } from './intercept.js';
import { recordSetters } from './setters.js';
import type { AnySlot } from './slot.js';

export interface TrackerUser {
  forgetContext(): void;
}

/** Changes what some of the game's calls do, for as long as the tracker follows the context. */
export interface Translation {
  readonly interceptor: Interceptor<WebGL2RenderingContext>;
}

const trackers = new WeakMap<WebGL2RenderingContext, StateTracker>();
const dropped = new FinalizationRegistry<() => void>((leave) => leave());

/**
 * Follows a context's state by wrapping its setters, so that no frame has to read it. While a pass has borrowed the
 * state it may set anything: the record stays the game's, and `giveBack` sets again just what was displaced.
 */
export class StateTracker extends GameState {
  readonly attachments = new Attachments(this);
  /** Weak, or the canvas's listener would keep a pass that was dropped. */
  readonly #users = new Set<WeakRef<TrackerUser>>();
  readonly #displaced: AnySlot[] = [];
  readonly #translations = new Map<unknown, Translation>();
  #unwrap: (() => void)[] = [];
  #following = false;
  #heard = false;

  /** The one tracker of `gl`, and the function by which `user` leaves it. It is taken off after the last. */
  static join(gl: WebGL2RenderingContext, user: TrackerUser): [StateTracker, leave: () => void] {
    const tracker = trackers.get(gl) ?? new StateTracker(gl);
    const leave = tracker.#add(new WeakRef(user));
    dropped.register(user, leave);
    tracker.refresh();
    return [tracker, leave];
  }

  /** Starts afresh if calls no longer reach the wrappers: after a lost context, or when other code has taken them off. */
  refresh(): void {
    const { gl } = this;
    this.#heard = false;
    // It does nothing in GL.
    gl.deleteSampler(null);
    if ((this.#heard && this.#following) || this.#users.size === 0 || gl.isContextLost()) return;
    this.#stop();
    const hear = (): boolean => (this.#heard = true);
    this.#following = true;
    this.#unwrap = recordSetters(this);
    this.intercept(gl, this.attachments.interceptor);
    this.intercept(gl, (inner) => ({
      deleteSampler(sampler) {
        inner.deleteSampler.call(this, sampler);
        hear();
      },
    }));
    this.sync();
  }

  /** Reads the state again, which stalls. */
  sync(): void {
    this.attachments.forget();
    if (!this.gl.isContextLost()) this.fill();
  }

  /** The context's one of that kind. */
  translation<Kind extends Translation>(kind: new (state: StateTracker) => Kind): Kind {
    if (!this.#following) this.refresh();
    let translation = this.#translations.get(kind) as Kind | undefined;
    if (translation) return translation;
    this.#translations.set(kind, (translation = new kind(this)));
    this.intercept(this.gl, translation.interceptor);
    return translation;
  }

  /** Wraps methods of the context or of an extension, until the tracker is taken off. */
  intercept<Target extends object>(target: Target, interceptor: Interceptor<Target>): void {
    if (this.#following) this.#unwrap.push(intercept(target, interceptor));
  }

  /** Puts the context in a neutral state for a pass's own work. */
  borrow(): void {
    const { gl } = this;
    this.beforeSet = this.#noteDisplaced;
    this.switches.forEach(this.#switchOff);
    if (!this.colorMask.ofBuffer(0).every(Boolean)) gl.colorMask(true, true, true, true);
    if (!this.depthMask.value) gl.depthMask(true);
  }

  /** Does nothing unless the state is borrowed, so it is safe after a throw. */
  giveBack(): void {
    while (this.#displaced.length > 0) this.#displaced.pop()!.restore();
    this.beforeSet = null;
  }

  /** Makes the calls of `set` part of the game's state, as they are. Returns the function that undoes them. */
  change(set: () => void): () => void {
    const undos: (() => void)[] = [];
    this.refresh();
    this.#untranslated(set, (slot) => undos.push(slot.save()) > 0);
    return () => this.#untranslated(() => undos.reverse().forEach((undo) => undo()));
  }

  #untranslated(calls: () => void, beforeSet: (slot: AnySlot) => boolean = () => true): void {
    const outer = this.beforeSet;
    this.beforeSet = beforeSet;
    calls();
    this.beforeSet = outer;
  }

  readonly #noteDisplaced = (slot: AnySlot): boolean => {
    if (!slot.displaced) this.#displaced.push(slot);
    slot.displaced = true;
    return false;
  };

  readonly #switchOff = (slot: { value: boolean; perBuffer: unknown[] }, cap: GLenum): void => {
    if (slot.value || slot.perBuffer.length > 0) this.gl.disable(cap);
  };

  #add(user: WeakRef<TrackerUser>): () => void {
    const { gl } = this;
    trackers.set(gl, this);
    gl.canvas.addEventListener('webglcontextlost', this.#forgetContext);
    this.#users.add(user);
    return () => {
      if (!this.#users.delete(user) || this.#users.size > 0) return;
      trackers.delete(gl);
      gl.canvas.removeEventListener('webglcontextlost', this.#forgetContext);
      this.#stop();
    };
  }

  readonly #forgetContext = (): void => {
    this.#stop();
    // Extensions must be enabled again on the restored context, which may be on another GPU.
    this.capabilities = new Capabilities(this.gl);
    this.clearedDepth = null;
    for (const slot of this.switches.values()) slot.perBuffer.length = 0;
    for (const user of this.#users) user.deref()?.forgetContext();
  };

  #stop(): void {
    while (this.#unwrap.length > 0) this.#unwrap.pop()!();
    this.#translations.clear();
    this.#following = false;
  }
}
