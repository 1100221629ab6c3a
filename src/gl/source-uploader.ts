import { type Check, validate } from '../checks.js';
import { ZanzoError } from '../errors.js';
import type { Attachment, Size } from './attachment.js';
import type { Resources } from './resources.js';

/** The names of the width and the height of each kind of source. */
const SIZE_NAMES: Readonly<Record<string, readonly [string, string] | undefined>> = {
  HTMLCanvasElement: ['width', 'height'],
  OffscreenCanvas: ['width', 'height'],
  ImageBitmap: ['width', 'height'],
  ImageData: ['width', 'height'],
  HTMLImageElement: ['naturalWidth', 'naturalHeight'],
  HTMLVideoElement: ['videoWidth', 'videoHeight'],
  VideoFrame: ['displayWidth', 'displayHeight'],
};

/** WebGL ignores the other settings for these sources. A flip would cost Chrome a draw in place of a copy. */
const UNPACKING = [
  ['UNPACK_FLIP_Y_WEBGL', 0],
  ['UNPACK_PREMULTIPLY_ALPHA_WEBGL', 1],
  ['UNPACK_COLORSPACE_CONVERSION_WEBGL', /* BROWSER_DEFAULT_WEBGL */ 0x9244],
  ['UNPACK_SKIP_PIXELS', 0],
  ['UNPACK_SKIP_ROWS', 0],
] as const;

// Not instanceof: the source may come from another window, and a worker lacks some of the classes.
const kindOf = (value: unknown): string => (value as { [Symbol.toStringTag]?: string })?.[Symbol.toStringTag] ?? '';

export const IMAGE_SOURCE: Check = {
  allowed: 'a canvas, a video, an image, an ImageBitmap, an ImageData or a VideoFrame',
  accepts: (value) => SIZE_NAMES[kindOf(value)] !== undefined,
};

/** Refuses what is no source, or has no picture. */
export function sizeOfSource(owner: string, source: TexImageSource): Size {
  validate(owner, 'the source', source, IMAGE_SOURCE);
  const [width, height] = SIZE_NAMES[kindOf(source)]!.map((name) => Reflect.get(source, name) as number);
  const { complete, readyState, seeking } = source as Partial<HTMLImageElement & HTMLVideoElement>;
  // A video knows its size before it has a frame. While it seeks, it keeps the last one.
  const loading = complete === false || (readyState! < 2 && !seeking);
  if (width > 0 && height > 0 && !loading) return { width, height };
  const why = loading ? 'has not loaded' : `is ${width}×${height}`;
  throw new ZanzoError('bad-argument', `${owner}: the source is empty: this ${kindOf(source)} ${why}.`);
}

/** Puts a canvas, a video or an image into a texture, premultiplied and top row first. */
export class SourceUploader {
  readonly #resources: Resources;
  #scratch: OffscreenCanvasRenderingContext2D | null = null;

  constructor(resources: Resources) {
    this.#resources = resources;
  }

  /** `image` is an 8-bit texture of the source's size. The tracker does not follow unpacking, so this puts that back. */
  upload(source: TexImageSource, image: Attachment): void {
    const { gl, owner } = this.#resources;
    const callersBuffer = gl.getParameter(gl.PIXEL_UNPACK_BUFFER_BINDING) as WebGLBuffer | null;
    const callersUnpacking = UNPACKING.map(([name]) => gl.getParameter(gl[name]) as number);
    try {
      image.bind();
      gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
      for (const [name, value] of UNPACKING) gl.pixelStorei(gl[name], value);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, this.#uploadable(source, image));
    } catch (error) {
      // It may be tainted now, and would stay so.
      this.#scratch = null;
      const { name, message } = error as Error;
      const tainted = 'is tainted by a picture from another origin. Load that with CORS and crossOrigin set';
      const why = name === 'SecurityError' ? tainted : `cannot be read (${message})`;
      throw new ZanzoError('bad-argument', `${owner}: the source ${why}.`);
    } finally {
      UNPACKING.forEach(([name], index) => gl.pixelStorei(gl[name], callersUnpacking[index]));
      gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, callersBuffer);
    }
  }

  /**
   * WebGL does not premultiply an ImageBitmap, which does not tell how it holds alpha, and it uploads an SVG
   * or `srcset` image at another size than its natural one. A 2D canvas gets both right.
   */
  #uploadable(source: TexImageSource, { width, height }: Size): TexImageSource {
    const kind = kindOf(source);
    if (kind !== 'ImageBitmap' && kind !== 'HTMLImageElement') return source;
    if (this.#scratch?.canvas.width !== width || this.#scratch.canvas.height !== height) {
      this.#scratch = new OffscreenCanvas(width, height).getContext('2d')!;
      this.#scratch.globalCompositeOperation = 'copy';
    }
    this.#scratch.drawImage(source as CanvasImageSource, 0, 0, width, height);
    return this.#scratch.canvas;
  }
}
