import { FRAMES_IN_FLIGHT, type OnMeasured } from './query-timer.js';
import type { TimerContext } from './timer-context.js';

/** Milliseconds between two looks that mean that the page was busy. */
const LONG_WAIT = 8;

/** A fence, and the times between which the GPU passed it. */
class Fence {
  sync: WebGLSync | null = null;
  after = 0;
  before = 0;

  place(gl: WebGL2RenderingContext): void {
    this.sync = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    this.after = performance.now();
    gl.flush();
  }

  /** Returns whether it has been passed. */
  poll(gl: WebGL2RenderingContext, now: number): boolean {
    if (!this.sync) return true;
    if (gl.getSyncParameter(this.sync, gl.SYNC_STATUS) === gl.UNSIGNALED) {
      this.after = now;
      return false;
    }
    this.before = now;
    this.remove(gl);
    return true;
  }

  remove(gl: WebGL2RenderingContext): void {
    gl.deleteSync(this.sync);
    this.sync = null;
  }
}

class Frame<Tag> {
  readonly start = new Fence();
  readonly end = new Fence();
  tag: Tag | null = null;
  cpu = 0;
  /** When it was sent, and the time of the last look before that, which the views of one animation frame share. */
  sent = 0;
  sentAfterLook = 0;
}

/** Times frames where there are no timer queries: it puts a fence on each side, and looks at them every millisecond. */
export class FenceTimer<Tag> {
  readonly bytes = 0;
  readonly #gl: WebGL2RenderingContext;
  readonly #onMeasured: OnMeasured<Tag>;
  readonly #frames = Array.from({ length: FRAMES_IN_FLIGHT }, () => new Frame<Tag>());
  #lastLook = 0;
  /** When a frame was last seen to end. */
  #lastEnd = 0;
  #oldest = 0;
  #waiting = 0;
  #running = false;
  #polling = false;
  #channel: MessageChannel | null = null;

  constructor(context: TimerContext, onMeasured: OnMeasured<Tag>) {
    this.#gl = context.gl;
    this.#onMeasured = onMeasured;
    context.own(this);
  }

  begin(): void {
    this.#running = this.#waiting < FRAMES_IN_FLIGHT;
    if (!this.#running) return;
    const frame = this.#frameAt(this.#waiting);
    frame.start.place(this.#gl);
    frame.sent = frame.start.after;
    frame.sentAfterLook = this.#lastLook;
  }

  /** A null tag drops the measurement. */
  end(tag: Tag | null, cpu: number): void {
    if (!this.#running) return;
    const frame = this.#frameAt(this.#waiting++);
    frame.end.place(this.#gl);
    frame.tag = tag;
    frame.cpu = cpu;
    this.#running = false;
    if (this.#polling) return;
    this.#polling = true;
    this.#pollLater();
  }

  release(): void {
    for (const { start, end } of this.#frames) {
      start.remove(this.#gl);
      end.remove(this.#gl);
    }
    this.#channel?.port1.close();
    this.#channel = null;
    this.#waiting = 0;
    this.#running = this.#polling = false;
  }

  /** By way of a message, as a timer that is set from a timer is slowed to 4 ms. */
  #pollLater(): void {
    if (!this.#channel) (this.#channel = new MessageChannel()).port1.onmessage = () => setTimeout(this.#poll, 1);
    this.#channel.port2.postMessage(0);
  }

  #frameAt(age: number): Frame<Tag> {
    return this.#frames[(this.#oldest + age) % FRAMES_IN_FLIGHT];
  }

  readonly #poll = (): void => {
    const now = (this.#lastLook = performance.now());
    let ended = 0;
    for (; ended < this.#waiting; ended++) {
      const { start, end } = this.#frameAt(ended);
      const started = start.poll(this.#gl, now);
      if (!end.poll(this.#gl, now) || !started) break;
    }
    // The later frames have not begun, as the GPU works in order.
    for (let age = ended + 1; age < this.#waiting; age++) {
      const { start, end } = this.#frameAt(age);
      start.after = end.after = now;
    }

    if (ended > 0) {
      if (this.#frameAt(0).sentAfterLook !== this.#frameAt(ended - 1).sentAfterLook) this.#reportBacklog(ended);
      else for (let age = 0; age < ended; age++) this.#report(this.#frameAt(age));
      this.#lastEnd = now;
      this.#oldest = (this.#oldest + ended) % FRAMES_IN_FLIGHT;
      this.#waiting -= ended;
    }
    this.#polling = this.#waiting > 0;
    if (this.#polling) this.#pollLater();
  };

  #report({ start, end, tag, cpu }: Frame<Tag>): void {
    // After a long wait, a frame that has begun and not ended is taken to have begun at once.
    const began = start.before - start.after > LONG_WAIT && end.after >= start.before ? start.after : start.before;
    if (tag) this.#onMeasured(tag, Math.max(end.after - began, cpu), Math.max(end.before - start.after, cpu));
  }

  /**
   * An overloaded GPU process signals the fences of several frames at once, so that each seems to take no time. They
   * share the whole wait, as one measurement: a single hitch then changes nothing.
   */
  #reportBacklog(frames: number): void {
    for (let age = 0; age < frames; age++) if (!this.#frameAt(age).tag) return;
    const { end, tag, cpu, sent } = this.#frameAt(frames - 1);
    // Until the last one was sent, the GPU may have been idle.
    const least = (end.after - Math.max(sent, this.#lastEnd)) / frames;
    const most = (end.before - Math.max(this.#frameAt(0).sent, this.#lastEnd)) / frames;
    this.#onMeasured(tag!, Math.max(least, cpu), Math.max(most, cpu));
  }
}
