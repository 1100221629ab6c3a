import { ZanzoError } from '../errors.js';
import { Attachment, type Size } from './attachment.js';
import type { Resources, Resource } from './resources.js';
import type { Format } from './formats.js';

interface Extras {
  /** The format of a second image. */
  secondFormat?: Format | null;
  depth?: Attachment | null;
  samples?: number;
}

const NO_EXTRAS: Extras = {};

/** A framebuffer around an image (by default a texture of its own), and optionally a second image and a depth buffer. */
export class RenderTarget implements Resource {
  idleFrames = 0;
  readonly bytes = 0;
  framebuffer: WebGLFramebuffer | null = null;
  secondFormat: Format | null = null;
  #attachedImage: Attachment['handle'] = null;
  #attachedSecond: Attachment['handle'] = null;
  #attachedDepth: Attachment['handle'] = null;
  readonly #resources: Resources;

  constructor(
    resources: Resources,
    readonly image = new Attachment(resources),
    readonly second = new Attachment(resources),
  ) {
    this.#resources = resources;
    resources.own(this);
  }

  get texture(): WebGLTexture | null {
    return this.image.handle;
  }

  /** May change the framebuffer bindings. */
  ensure(format: Format, size: Size, { secondFormat = null, depth = null, samples = 0 }: Extras = NO_EXTRAS): this {
    this.idleFrames = 0;
    this.secondFormat = secondFormat;
    const image = this.image.ensure(format, size, samples);
    const second = secondFormat && this.second.ensure(secondFormat, size, samples);
    const secondHandle = second?.handle ?? null;
    const depthHandle = depth?.handle ?? null;
    const sameColor = image.handle === this.#attachedImage && secondHandle === this.#attachedSecond;
    if (this.framebuffer && sameColor && depthHandle === this.#attachedDepth) return this;

    const { gl, owner } = this.#resources;
    this.release();
    this.framebuffer = gl.createFramebuffer();
    this.#attachedImage = image.handle;
    this.#attachedSecond = secondHandle;
    this.#attachedDepth = depthHandle;
    // For reading too: Chrome stops drawing to the canvas if an image of a framebuffer that is only read from is deleted.
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    image.attach();
    second?.attach(1);
    depth?.attach();
    if (second) gl.drawBuffers([gl.COLOR_ATTACHMENT0, gl.COLOR_ATTACHMENT1]);
    if (gl.checkFramebufferStatus(gl.DRAW_FRAMEBUFFER) !== gl.FRAMEBUFFER_COMPLETE) {
      // Nothing half made is kept, so the next frame tries again.
      for (const part of [this, image, second, depth]) part?.release();
      throw new ZanzoError('allocation-failed', `${owner}: the GPU refused a ${size.width}×${size.height} ${format}.`);
    }
    return this;
  }

  /** Counts as a use, for a picture that is only read. */
  keep(): this {
    this.idleFrames = this.image.idleFrames = 0;
    return this;
  }

  release(): void {
    if (this.framebuffer) this.#resources.gl.deleteFramebuffer(this.framebuffer);
    this.framebuffer = null;
  }
}
