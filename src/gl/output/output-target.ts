import type { Size } from '../attachment.js';
import type { Resources } from '../resources.js';
import { offscreenInfos, readFramebufferInfo, type FramebufferInfo } from './framebuffer-info.js';

/** In window pixels. */
export type Rectangle = Record<'left' | 'bottom' | 'right' | 'top', number>;

/** How many calls back a viewport of the same size counts as another view of the frame. */
const RECENT_VIEWS = 4;

/**
 * The framebuffer and viewport that were bound when a pass was called. As a `Size` it is what the pass's buffers must
 * span, from the window's origin, for window coordinates to keep their meaning.
 */
export class OutputTarget implements Size {
  framebuffer: WebGLFramebuffer | null = null;
  info!: FramebufferInfo;
  readonly viewport = { x: 0, y: 0, width: 0, height: 0 };
  width = 0;
  height = 0;
  /** The part of the viewport that has pixels, and the part of that which the pass's own draws and copies cover. */
  readonly visible = { left: 0, bottom: 0, right: 0, top: 0 };
  readonly region = { ...this.visible };
  readonly #resources: Resources;
  readonly #infos = new WeakMap<object, FramebufferInfo>();
  readonly #recentAreas = new Float64Array(RECENT_VIEWS);
  readonly #scissored = { ...this.visible };
  #canvasWidth = 0;
  #canvasHeight = 0;
  #readFramebuffer: WebGLFramebuffer | null = null;
  #sceneFillsCanvas = false;

  constructor(resources: Resources) {
    this.#resources = resources;
  }

  /** The part of the region inside the game's scissor box. */
  get scissoredRegion(): Rectangle {
    const [x, y, width, height] = this.#resources.state.scissor.values;
    const { region } = this;
    const part = this.#scissored;
    part.left = Math.max(region.left, x);
    part.bottom = Math.max(region.bottom, y);
    part.right = Math.max(Math.min(region.right, x + width), part.left);
    part.top = Math.max(Math.min(region.top, y + height), part.bottom);
    return part;
  }

  /** Returns whether there is a pixel to draw. */
  read(): boolean {
    const { gl, state } = this.#resources;
    const { viewport, visible } = this;
    const box = state.viewport;
    const { drawingBufferWidth, drawingBufferHeight } = gl;
    const sameCanvas = drawingBufferWidth === this.#canvasWidth && drawingBufferHeight === this.#canvasHeight;
    const splitScreen = this.#isAnotherView(box) && sameCanvas;
    this.#canvasWidth = drawingBufferWidth;
    this.#canvasHeight = drawingBufferHeight;
    this.framebuffer = state.drawFramebuffer;
    this.#readFramebuffer = state.readFramebuffer;

    viewport.x = box[0];
    viewport.y = box[1];
    viewport.width = box[2];
    viewport.height = box[3];
    visible.left = Math.max(box[0], 0);
    visible.bottom = Math.max(box[1], 0);
    visible.right = Math.min(box[0] + box[2], this.framebuffer ? Infinity : drawingBufferWidth);
    visible.top = Math.min(box[1] + box[3], this.framebuffer ? Infinity : drawingBufferHeight);
    // A canvas of no size still has a drawing buffer of one pixel.
    if (!this.framebuffer && !(gl.canvas.width && gl.canvas.height)) return false;
    if (visible.right <= visible.left || visible.top <= visible.bottom) return false;

    // The views of a split screen share the largest size, or each would reallocate the other's buffers.
    this.width = Math.max(visible.right, splitScreen ? this.width : 0);
    this.height = Math.max(visible.top, splitScreen ? this.height : 0);
    this.info = this.#findInfo();
    Object.assign(this.region, visible);
    return true;
  }

  /** Puts back the bindings and the viewport that `read` found. */
  restore(): void {
    const { gl } = this.#resources;
    this.bindForScene(this.framebuffer);
    if (this.#readFramebuffer !== this.framebuffer) gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.#readFramebuffer);
    if (this.#sceneFillsCanvas) gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    this.#sceneFillsCanvas = false;
  }

  /** A game that fits the viewport to the canvas inside its draw function must not be held to the old size. */
  noticeViewport(): void {
    this.#sceneFillsCanvas ||= !this.framebuffer && this.#fillsCanvas(this.#resources.state.viewport);
  }

  /** Binds `framebuffer` for the pass's own draws, which find their place by `gl_FragCoord`. */
  bind(framebuffer: WebGLFramebuffer | null): void {
    const { gl } = this.#resources;
    const { left, bottom, right, top } = this.region;
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.viewport(left, bottom, right - left, top - bottom);
  }

  /** Binds `framebuffer` with the caller's viewport. */
  bindForScene(framebuffer: WebGLFramebuffer | null): void {
    const { gl } = this.#resources;
    const { x, y, width, height } = this.viewport;
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.viewport(x, y, width, height);
  }

  /** Copies the viewport's pixels between two framebuffers, resolving multisampling. */
  blit(from: WebGLFramebuffer | null, to: WebGLFramebuffer | null, buffers: GLbitfield, part = this.region): void {
    const { gl } = this.#resources;
    const { left, bottom, right, top } = part;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, from);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, to);
    gl.blitFramebuffer(left, bottom, right, top, left, bottom, right, top, buffers, gl.NEAREST);
  }

  #fillsCanvas(box: ArrayLike<number>): boolean {
    return box[0] === 0 && box[1] === 0 && box[2] === this.#canvasWidth && box[3] === this.#canvasHeight;
  }

  /** A viewport that has moved, or has gone back to a recent size, as a minimap's does. One that only shrinks is not. */
  #isAnotherView(box: Int32Array): boolean {
    const recent = this.#recentAreas;
    const area = box[2] * box[3];
    const returns = area !== recent[0] && recent.includes(area);
    recent.copyWithin(1, 0)[0] = area;
    return returns || box[0] !== this.viewport.x || box[1] !== this.viewport.y;
  }

  #findInfo(): FramebufferInfo {
    const known = offscreenInfos.get(this.framebuffer!);
    if (known) return known;
    const { key } = this.#resources.state.attachments;
    if (!this.#infos.has(key)) this.#infos.set(key, readFramebufferInfo(this.#resources, this.framebuffer));
    return this.#infos.get(key)!;
  }
}
