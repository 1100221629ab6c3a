import { ZanzoError } from '../errors.js';
import type { Size } from './attachment.js';
import type { Device } from './device.js';
import { passSurfaces, readSurface, type Surface } from './surface.js';
import type { Target } from './target.js';

const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

/**
 * The framebuffer and viewport that were bound when a pass was called. As a `Size` it is what the pass's buffers must
 * span, from the window's origin, for window coordinates to keep their meaning.
 */
export class Destination implements Size {
  framebuffer: WebGLFramebuffer | null = null;
  surface!: Surface;
  readonly viewport = { x: 0, y: 0, width: 0, height: 0 };
  width = 0;
  height = 0;
  /** The part of the viewport that has pixels, and the part of that which the pass's own draws and copies cover. */
  readonly #visible = { left: 0, bottom: 0, right: 0, top: 0 };
  readonly #region = { ...this.#visible };
  readonly #device: Device;
  #surfaces = new WeakMap<object, Surface>();
  #canvasWidth = 0;
  #canvasHeight = 0;

  constructor(device: Device) {
    this.#device = device;
  }

  forgetSurfaces(): void {
    this.#surfaces = new WeakMap();
  }

  /** Returns whether there is a pixel to draw. */
  read(): boolean {
    const { gl } = this.#device;
    const { viewport } = this;
    const visible = this.#visible;
    const box = gl.getParameter(gl.VIEWPORT) as Int32Array;
    const { drawingBufferWidth, drawingBufferHeight } = gl;
    const sameCanvas = drawingBufferWidth === this.#canvasWidth && drawingBufferHeight === this.#canvasHeight;
    const splitScreen = sameCanvas && (box[0] !== viewport.x || box[1] !== viewport.y);
    this.#canvasWidth = drawingBufferWidth;
    this.#canvasHeight = drawingBufferHeight;
    this.framebuffer = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;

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
    this.surface = this.#findSurface();
    Object.assign(this.#region, visible);
    return true;
  }

  /**
   * Confines the pass's own work to `box` (x, y, width, height) or, given `strip` 0 to 3, to what lies below, above,
   * left or right of it. Returns whether that has any pixels.
   */
  narrowTo(box: ArrayLike<number>, strip = -1): boolean {
    const visible = this.#visible;
    const region = this.#region;
    const left = clamp(Math.floor(box[0]), visible.left, visible.right);
    const right = clamp(Math.ceil(box[0] + box[2]), left, visible.right);
    const bottom = clamp(Math.floor(box[1]), visible.bottom, visible.top);
    const top = clamp(Math.ceil(box[1] + box[3]), bottom, visible.top);
    region.left = strip === -1 ? left : strip === 3 ? right : visible.left;
    region.right = strip === -1 ? right : strip === 2 ? left : visible.right;
    region.bottom = strip === 0 ? visible.bottom : strip === 1 ? top : bottom;
    region.top = strip === 0 ? bottom : strip === 1 ? visible.top : top;
    return region.right > region.left && region.top > region.bottom;
  }

  /** Binds `framebuffer` for the pass's own draws, which find their place by `gl_FragCoord`. */
  bind(framebuffer: WebGLFramebuffer | null): void {
    const { gl } = this.#device;
    const { left, bottom, right, top } = this.#region;
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.viewport(left, bottom, right - left, top - bottom);
  }

  /** Binds `framebuffer` with the caller's viewport. */
  bindForScene(framebuffer: WebGLFramebuffer | null): void {
    const { gl } = this.#device;
    const { x, y, width, height } = this.viewport;
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.viewport(x, y, width, height);
  }

  /** Copies the viewport's pixels between two framebuffers, resolving multisampling. */
  blit(from: WebGLFramebuffer | null, to: WebGLFramebuffer | null, buffers: GLbitfield, part = this.#region): void {
    const { gl } = this.#device;
    const { left, bottom, right, top } = part;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, from);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, to);
    gl.blitFramebuffer(left, bottom, right, top, left, bottom, right, top, buffers, gl.NEAREST);
  }

  /** Copies what the destination shows now into `copy`. */
  copyColor(copy: Target): WebGLTexture | null {
    const { gl, owner } = this.#device;
    const { format } = this.surface;
    if (!format) throw new ZanzoError('wrong-framebuffer', `${owner}: cannot read this framebuffer's colour format.`);
    copy.ensure(format, this);
    if (this.framebuffer) {
      this.blit(this.framebuffer, copy.framebuffer, gl.COLOR_BUFFER_BIT, this.#visible);
    } else {
      // A resolving blit needs the canvas's exact format, which the browser hides. This copy does not.
      const { left, bottom, right, top } = this.#visible;
      const callers = gl.getParameter(gl.TEXTURE_BINDING_2D) as WebGLTexture | null;
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
      gl.bindTexture(gl.TEXTURE_2D, copy.texture);
      gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, left, bottom, left, bottom, right - left, top - bottom);
      gl.bindTexture(gl.TEXTURE_2D, callers);
    }
    return copy.texture;
  }

  #findSurface(): Surface {
    const key = this.framebuffer ?? this.#device.gl;
    let surface = passSurfaces.get(key) ?? this.#surfaces.get(key);
    if (!surface) this.#surfaces.set(key, (surface = readSurface(this.#device, this.framebuffer)));
    return surface;
  }
}
