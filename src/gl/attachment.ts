import { ZanzoError } from '../errors.js';
import type { Resources, Resource } from './resources.js';
import { type Format, FORMATS, internalFormat } from './formats.js';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A texture or, where WebGL2 has none, a renderbuffer. `ensure` is the one path for creation, resize and restore. */
export class Attachment implements Resource {
  idleFrames = 0;
  handle: WebGLTexture | WebGLRenderbuffer | null = null;
  format: Format = 'rgba8';
  width = 0;
  height = 0;
  #samples = 0;
  readonly #resources: Resources;

  constructor(resources: Resources) {
    this.#resources = resources;
    resources.own(this);
  }

  get bytes(): number {
    return this.handle ? this.width * this.height * FORMATS[this.format].bytes * Math.max(this.#samples, 1) : 0;
  }

  ensure(format: Format, { width, height }: Size, samples = 0): this {
    this.idleFrames = 0;
    const unchanged = format === this.format && width === this.width && height === this.height;
    if (this.handle && unchanged && samples === this.#samples) return this;

    const { owner, capabilities } = this.#resources;
    const limit = capabilities.largestSize;
    if (width > limit || height > limit) {
      throw new ZanzoError('too-large', `${owner}: the viewport reaches ${width}×${height}. The limit is ${limit}.`);
    }
    this.release();
    this.format = format;
    this.width = width;
    this.height = height;
    this.#samples = samples;
    this.handle = this.#isTexture ? this.#makeTexture() : this.#makeRenderbuffer();
    return this;
  }

  /** Attaches it to the bound draw framebuffer. */
  attach(colorIndex = 0): void {
    const { gl } = this.#resources;
    const { attachment } = FORMATS[this.format];
    const point = attachment ? gl[attachment] : gl.COLOR_ATTACHMENT0 + colorIndex;
    if (this.#isTexture) gl.framebufferTexture2D(gl.DRAW_FRAMEBUFFER, point, gl.TEXTURE_2D, this.handle, 0);
    else gl.framebufferRenderbuffer(gl.DRAW_FRAMEBUFFER, point, gl.RENDERBUFFER, this.handle);
  }

  /** To a unit that the state's tracker puts back. */
  bind(texture = this.handle): void {
    const { gl } = this.#resources;
    gl.activeTexture(gl.TEXTURE0);
    gl.bindTexture(gl.TEXTURE_2D, texture);
  }

  /** Gives the texture away, so that `release` no longer deletes it. */
  handOver(): WebGLTexture | null {
    const { handle } = this;
    this.handle = null;
    return handle;
  }

  release(): void {
    if (!this.handle) return;
    if (this.#isTexture) this.#resources.gl.deleteTexture(this.handle);
    else this.#resources.gl.deleteRenderbuffer(this.handle);
    this.handle = null;
  }

  get #isTexture(): boolean {
    return this.#samples === 0 && this.format !== 'stencil8';
  }

  #makeTexture(): WebGLTexture {
    const { gl } = this.#resources;
    const texture = gl.createTexture();
    this.bind(texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, internalFormat(gl, this.format), this.width, this.height);
    // With a linear filter, the formats that cannot be filtered would read as black.
    const filterable = !/^depth|ui$|32f$/.test(this.format);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filterable ? gl.LINEAR : gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filterable ? gl.LINEAR : gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    return texture;
  }

  #makeRenderbuffer(): WebGLRenderbuffer {
    const { gl } = this.#resources;
    const callers = gl.getParameter(gl.RENDERBUFFER_BINDING) as WebGLRenderbuffer | null;
    const renderbuffer = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
    const format = internalFormat(gl, this.format);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, this.#samples, format, this.width, this.height);
    gl.bindRenderbuffer(gl.RENDERBUFFER, callers);
    return renderbuffer;
  }
}
