import {
  type ColorSpace,
  DepthFormat,
  DepthStencilFormat,
  DepthTexture,
  FloatType,
  HalfFloatType,
  type PixelFormat,
  type PixelFormatGPU,
  RGBAFormat,
  SRGBColorSpace,
  type Texture,
  type TextureDataType,
  UnsignedByteType,
  type Vector4,
  WebGLRenderTarget,
} from 'three';
import { ZanzoError } from '../errors.js';
import { isAllocated, standInForCanvas } from './hooks.js';
import type { Host, Resource } from './host.js';

export interface ColorLayout {
  readonly type: TextureDataType;
  readonly format?: PixelFormat;
  readonly internalFormat?: PixelFormatGPU | null;
  readonly colorSpace?: ColorSpace;
  /** Whether materials tone-map and encode for it, as they do for the canvas. */
  readonly display?: boolean;
}

export interface DepthLayout {
  readonly type: TextureDataType;
  readonly stencil: boolean;
}

/** The size of a target, and where draws go in it. An `Output` is one. */
export interface Area {
  readonly width: number;
  readonly height: number;
  readonly viewport: Vector4;
  readonly region?: Readonly<Record<'left' | 'bottom' | 'right' | 'top', number>>;
}

export const HALF_FLOATS: ColorLayout = { type: HalfFloatType };
/** Linear light in 8 bits, for a GPU that cannot render floats. */
export const SRGB_BYTES: ColorLayout = { type: UnsignedByteType, colorSpace: SRGBColorSpace };

export const bytesOf = ({ type }: ColorLayout): number => (type === FloatType ? 16 : type === HalfFloatType ? 8 : 4);

/** A render target of a pass. It is made on its first use, made again when its layout changes, and freed when it idles. */
export class Target implements Resource {
  idleFrames = 0;
  bytes = 0;
  readonly #host: Host;
  #target: WebGLRenderTarget | null = null;
  #layout = '';

  constructor(host: Host) {
    this.#host = host;
  }

  get texture(): Texture | null {
    return this.#target?.texture ?? null;
  }

  get depthTexture(): Texture | null {
    return this.#target?.depthTexture ?? null;
  }

  /** Makes it the renderer's target, for draws inside the area's viewport and region. */
  bind(area: Area, color: ColorLayout, depth: DepthLayout | null = null, samples = 0): this {
    const { renderer, owner } = this.#host;
    const { width, height, viewport, region } = area;
    const layout = JSON.stringify([width, height, color, depth, samples]);
    const isNew = layout !== this.#layout;
    if (isNew) this.#make(area, color, depth, samples);
    this.#layout = layout;
    const target = this.#target!;
    target.viewport.copy(viewport);
    target.scissorTest = region !== undefined;
    if (region) target.scissor.set(region.left, region.bottom, region.right - region.left, region.top - region.bottom);
    renderer.setRenderTarget(target);
    if (isNew && !isAllocated(renderer, target)) {
      // Nothing half made is kept, so the next frame tries again.
      this.release();
      throw new ZanzoError('allocation-failed', `${owner}: the GPU refused a ${width}×${height} render target.`);
    }
    return this.keep();
  }

  /** Counts as a use, for a picture that is only read. */
  keep(): this {
    this.idleFrames = 0;
    return this;
  }

  release(): void {
    this.#target?.dispose();
    this.#target = null;
    this.#layout = '';
    this.bytes = 0;
  }

  #make({ width, height }: Area, color: ColorLayout, depth: DepthLayout | null, samples: number): void {
    const { type, format = RGBAFormat, internalFormat = null, colorSpace, display = false } = color;
    this.release();
    const target = (this.#target = new WebGLRenderTarget(width, height, {
      type,
      format,
      samples,
      depthBuffer: !!depth,
    }));
    target.texture.internalFormat = internalFormat;
    if (colorSpace) target.texture.colorSpace = colorSpace;
    standInForCanvas(target, display);
    if (depth) {
      target.stencilBuffer = depth.stencil;
      // Direct3D resolves stencil on the CPU.
      target.resolveStencilBuffer = false;
      target.depthTexture = new DepthTexture(width, height, depth.type);
      target.depthTexture.format = depth.stencil ? DepthStencilFormat : DepthFormat;
    }
    this.bytes = width * height * (bytesOf(color) + (depth ? 4 : 0)) * (1 + samples);
    this.#host.own(this);
  }
}
