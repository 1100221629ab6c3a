import copy from '../../glsl/copy.frag?raw';
import present from '../../glsl/present.frag?raw';
import { ZanzoError } from '../errors.js';
import { ColorProgram } from './color-program.js';
import type { PassContext } from './pass-context.js';
import { Program, type Texture } from './program.js';
import type { RenderTarget } from './render-target.js';
import { testDepth } from './state/draw-state.js';

/** Copies the colour that the output shows now into `target`. */
export function copyOutput({ output, resources: { gl, owner } }: PassContext, target: RenderTarget): Texture {
  const { framebuffer, info, visible } = output;
  if (!info.format)
    throw new ZanzoError('wrong-framebuffer', `${owner}: cannot read this framebuffer's colour format.`);
  target.ensure(info.format, output);
  if (framebuffer) {
    output.blit(framebuffer, target.framebuffer, gl.COLOR_BUFFER_BIT, visible);
  } else {
    // A resolving blit needs the canvas's exact format, which the browser hides. This copy does not.
    const { left, bottom, right, top } = visible;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    target.image.bind();
    gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, left, bottom, left, bottom, right - left, top - bottom);
  }
  return target.texture;
}

/** Copies colour, depth or both, as they are, to every sample of the bound framebuffer. */
export class CopyProgram {
  readonly #context: PassContext;
  readonly #program: Program<{ color: Texture; depth: Texture }, { DEPTH: boolean }>;

  constructor(context: PassContext) {
    this.#context = context;
    this.#program = new Program(context.resources, copy);
  }

  draw(color: Texture, depth: Texture): void {
    const { gl } = this.#context;
    if (depth) testDepth(gl, gl.ALWAYS);
    if (!color) gl.colorMask(false, false, false, false);
    this.#program.draw({ color, depth }, { DEPTH: depth !== null });
    gl.disable(gl.DEPTH_TEST);
    gl.colorMask(true, true, true, true);
  }
}

interface Picture {
  picture: Texture;
  /** What shows through the picture. */
  under: Texture;
  /** Where alpha comes from, for a picture whose format has too little. */
  scene: Texture;
  leastAlpha: number;
}

/** Copies a finished picture to the output, in the output's encoding. */
export class PresentProgram {
  readonly #program: ColorProgram<Picture, { UNDER: boolean; ALPHA_FROM_SCENE: boolean; IN_PLACE: boolean }>;

  constructor(context: PassContext) {
    this.#program = new ColorProgram(context, present);
  }

  draw(picture: Texture, { under = null, scene = null, leastAlpha = 0 }: Partial<Picture> = {}, inPlace = false): void {
    const defines = { UNDER: !!under, ALPHA_FROM_SCENE: !!scene, IN_PLACE: inPlace };
    this.#program.drawOutput({ picture, under, scene, leastAlpha }, defines, inPlace);
  }
}
