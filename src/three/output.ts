import {
  type ColorSpace,
  FloatType,
  HalfFloatType,
  RGBFormat,
  UnsignedByteType,
  UnsignedInt248Type,
  UnsignedIntType,
  Vector4,
  type WebGLRenderTarget,
} from 'three';
import { takesDisplayValues } from './hooks.js';
import type { Host } from './host.js';
import type { ColorLayout, DepthLayout } from './target.js';

/** The defines of glsl/lib that say what the values which enter and leave a shader mean. */
export type Encoding = Record<'LINEAR_INPUT' | 'LINEAR_OUTPUT' | 'UNCLAMPED' | 'OPAQUE' | 'STRAIGHT_ALPHA', boolean>;

/** The canvas or the render target that a frame goes to, with its viewport and its scissor box. */
export class Output {
  readonly width: number;
  readonly height: number;
  readonly viewport = new Vector4();
  /** The pixels that a draw may change: those inside the viewport, the scissor box and the buffer. */
  readonly region: Record<'left' | 'bottom' | 'right' | 'top', number>;
  readonly samples: number;
  readonly hasDepth: boolean;
  readonly hasStencil: boolean;
  readonly isFloat: boolean;
  readonly encoding: Encoding;
  /** What a target needs to be rendered to as this is, and to take a copy of it. */
  readonly color: ColorLayout;
  readonly depth: DepthLayout;
  readonly #host: Host;
  readonly #face: number;
  readonly #level: number;

  /** What the game has set. */
  static current(host: Host): Output {
    const { renderer } = host;
    return new Output(host, renderer.getRenderTarget(), renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel());
  }

  /** Binds `target`, which is null for the canvas. */
  constructor(
    host: Host,
    readonly target: WebGLRenderTarget | null,
    face = 0,
    level = 0,
  ) {
    const { renderer, gl, canvas } = (this.#host = host);
    this.#face = face;
    this.#level = level;
    this.bind();
    this.width = target ? target.width >> level : gl.canvas.width && gl.drawingBufferWidth;
    this.height = target ? target.height >> level : gl.canvas.height && gl.drawingBufferHeight;
    const viewport = renderer.getCurrentViewport(this.viewport);
    const scissor = !(target?.scissorTest ?? renderer.getScissorTest())
      ? viewport
      : (target?.scissor ?? renderer.getScissor(new Vector4()).multiplyScalar(renderer.getPixelRatio()).round());
    this.region = {
      left: Math.max(viewport.x, scissor.x, 0),
      bottom: Math.max(viewport.y, scissor.y, 0),
      right: Math.min(viewport.x + viewport.z, scissor.x + scissor.z, this.width),
      top: Math.min(viewport.y + viewport.w, scissor.y + scissor.w, this.height),
    };

    const display = takesDisplayValues(target);
    const opaque = !target && canvas.alpha === false;
    const { type = UnsignedByteType, format, internalFormat, colorSpace } = target?.texture ?? {};
    this.samples = target?.samples ?? (canvas.antialias ? 4 : 0);
    this.hasDepth = target?.depthBuffer ?? canvas.depth === true;
    this.hasStencil = target?.stencilBuffer ?? canvas.stencil === true;
    this.isFloat = type === HalfFloatType || type === FloatType;
    this.encoding = {
      LINEAR_INPUT: !display,
      LINEAR_OUTPUT: !display,
      UNCLAMPED: !display,
      OPAQUE: opaque,
      STRAIGHT_ALPHA: !target && !opaque && canvas.premultipliedAlpha === false,
    };
    this.color = {
      // Full floats cannot be filtered everywhere, but samples resolve only into their own format.
      type: type === FloatType && this.samples === 0 ? HalfFloatType : type,
      format: opaque ? RGBFormat : (format as ColorLayout['format']),
      // Named, or three would store sRGB values in a format that decodes them.
      internalFormat: target ? internalFormat : opaque ? 'RGB8' : 'RGBA8',
      colorSpace: (colorSpace ?? renderer.outputColorSpace) as ColorSpace,
      display,
    };
    const { hasStencil: stencil } = this;
    this.depth = { type: target?.depthTexture?.type ?? (stencil ? UnsignedInt248Type : UnsignedIntType), stencil };
  }

  get isEmpty(): boolean {
    return this.region.right <= this.region.left || this.region.top <= this.region.bottom;
  }

  /** Whether a draw covers all of the buffer, and nothing more. */
  get isWhole(): boolean {
    const { region, viewport, width, height } = this;
    const covered = region.right - region.left === width && region.top - region.bottom === height;
    return covered && viewport.z === width && viewport.w === height;
  }

  bind(): void {
    this.#host.renderer.setRenderTarget(this.target, this.#face, this.#level);
  }
}
