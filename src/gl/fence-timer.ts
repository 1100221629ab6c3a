import type { Device, Resource } from './device.js';
import { FRAMES_IN_FLIGHT, type OnMeasured } from './gpu-timer.js';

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

/** Times frames where there are no timer queries: it puts a fence on each side, and looks at them every millisecond. */
export class FenceTimer implements Resource {
  readonly bytes = 0;
  readonly #gl: WebGL2RenderingContext;
  readonly #onMeasured: OnMeasured;
  readonly #frames = Array.from({ length: FRAMES_IN_FLIGHT }, () => ({
    start: new Fence(),
    end: new Fence(),
    tag: 0,
    cpu: 0,
  }));
  #oldest = 0;
  #waiting = 0;
  #running = false;
  #polling = false;
  #channel: MessageChannel | null = null;

  constructor(device: Device, onMeasured: OnMeasured) {
    this.#gl = device.gl;
    this.#onMeasured = onMeasured;
    device.own(this);
  }

  begin(): void {
    this.#running = this.#waiting < FRAMES_IN_FLIGHT;
    if (this.#running) this.#frames[(this.#oldest + this.#waiting) % FRAMES_IN_FLIGHT].start.place(this.#gl);
  }

  /** Tag 0 drops the measurement. */
  end(tag: number, cpu: number): void {
    if (!this.#running) return;
    const frame = this.#frames[(this.#oldest + this.#waiting++) % FRAMES_IN_FLIGHT];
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

  readonly #poll = (): void => {
    const now = performance.now();
    while (this.#waiting > 0) {
      const { start, end, tag, cpu } = this.#frames[this.#oldest];
      const started = start.poll(this.#gl, now);
      if (!end.poll(this.#gl, now) || !started) break;
      this.#oldest = (this.#oldest + 1) % FRAMES_IN_FLIGHT;
      this.#waiting--;
      // After a long wait, a frame that has begun and not ended is taken to have begun at once.
      const began = start.before - start.after > LONG_WAIT && end.after >= start.before ? start.after : start.before;
      if (tag) this.#onMeasured(tag, Math.max(end.after - began, cpu), Math.max(end.before - start.after, cpu));
    }
    // The later frames have not begun, as the GPU works in order.
    for (let age = 1; age < this.#waiting; age++) {
      const { start, end } = this.#frames[(this.#oldest + age) % FRAMES_IN_FLIGHT];
      start.after = end.after = now;
    }
    this.#polling = this.#waiting > 0;
    if (this.#polling) this.#pollLater();
  };
}
