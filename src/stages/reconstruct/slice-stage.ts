import reconstruct from '../../../glsl/reconstruct/reconstruct.frag?raw';
import showMotion from '../../../glsl/reconstruct/show-motion.frag?raw';
import tileQuads from '../../../glsl/reconstruct/tile-quads.vert?raw';
import tiles from '../../../glsl/reconstruct/tiles.frag?raw';
import visitors from '../../../glsl/reconstruct/neighbours.frag?raw';
import { ColorProgram } from '../../gl/color-program.js';
import type { PassContext } from '../../gl/pass-context.js';
import { type Defines, Program, type Texture } from '../../gl/program.js';
import { RenderTarget } from '../../gl/render-target.js';

/** One drawn sub-frame. */
export interface Drawn {
  colors: Texture;
  readonly motions: RenderTarget;
  weight: number;
  weightSlope: number;
}

const NONE = {};

/** Turns a draw and its neighbours into the mean picture over its slice of the shutter. */
export class SliceStage {
  readonly #context: PassContext;
  readonly #tileShader: Program<object>;
  readonly #visitorShader: Program<object>;
  readonly #reconstructShader: ColorProgram<object, Defines>;
  readonly #motionShader: Program<object>;
  readonly #tiles: RenderTarget;
  readonly #visitors: RenderTarget;
  readonly #grid = { width: 0, height: 0 };
  readonly #variant = { COVERS: false, KIND: 0, STILL: 0, EVEN: 1, MIXED: 2 };
  readonly #quads = {
    draw: (): void => {
      const { gl } = this.#context.resources;
      gl.drawArrays(gl.TRIANGLES, 0, 6 * this.#grid.width * this.#grid.height);
    },
  };
  readonly #uniforms = {
    colors: null as Texture,
    motions: null as Texture,
    earlierColors: null as Texture,
    earlierMotions: null as Texture,
    laterColors: null as Texture,
    laterMotions: null as Texture,
    nearestOfTile: null as Texture,
    otherOfTile: null as Texture,
    firstVisitor: null as Texture,
    secondVisitor: null as Texture,
    bounds: new Float32Array(4),
    texelSize: new Float32Array(2),
    neighbourTimes: new Float32Array(2),
    mostSteps: 1,
    spacing: 1,
    weightSlope: 0,
    tileSize: 16,
    samples: 64,
    radius: 5,
  };

  constructor(context: PassContext) {
    const { resources } = (this.#context = context);
    this.#tileShader = new Program(resources, tiles);
    this.#visitorShader = new Program(resources, visitors);
    this.#reconstructShader = new ColorProgram(context, reconstruct, tileQuads);
    this.#motionShader = new Program(resources, showMotion);
    this.#tiles = new RenderTarget(resources);
    this.#visitors = new RenderTarget(resources);
  }

  /** `covers` says that alpha is coverage, even if the destination is opaque. */
  prepare(instants: number, spacing: number, covers: boolean): void {
    const { output } = this.#context;
    const { x, y, width, height } = output.viewport;
    const uniforms = this.#uniforms;
    // Tiles grow with the picture, so that a motion of the same share of it stays within reach.
    uniforms.tileSize = 2 ** Math.max(Math.round(Math.log2(Math.max(width, height) / 120)), 3);
    this.#grid.width = Math.ceil(output.width / uniforms.tileSize);
    this.#grid.height = Math.ceil(output.height / uniforms.tileSize);
    uniforms.nearestOfTile = this.#tiles.ensure('rgba16f', this.#grid, { secondFormat: 'rgba16f' }).texture;
    uniforms.otherOfTile = this.#tiles.second.handle;
    uniforms.firstVisitor = this.#visitors.ensure('rgba16f', this.#grid, { secondFormat: 'rgba16f' }).texture;
    uniforms.secondVisitor = this.#visitors.second.handle;
    uniforms.bounds[0] = Math.max(x, 0) + 0.5;
    uniforms.bounds[1] = Math.max(y, 0) + 0.5;
    uniforms.bounds[2] = Math.min(x + width, output.width) - 0.5;
    uniforms.bounds[3] = Math.min(y + height, output.height) - 0.5;
    uniforms.texelSize[0] = 1 / output.width;
    uniforms.texelSize[1] = 1 / output.height;
    uniforms.mostSteps = Math.ceil(instants / 2);
    uniforms.spacing = spacing;
    this.#variant.COVERS = covers;
  }

  /** The first call starts compiling. */
  isCompiled(covers: boolean): boolean {
    const variant = this.#variant;
    variant.COVERS = covers;
    let compiled = this.#tileShader.isReady(NONE);
    if (!this.#visitorShader.isReady(NONE)) compiled = false;
    for (variant.KIND = variant.STILL; variant.KIND <= variant.MIXED; variant.KIND++) {
      if (!this.#reconstructShader.isReady(variant)) compiled = false;
    }
    return compiled;
  }

  drawMotion(into: RenderTarget, own: Drawn): void {
    this.#uniforms.motions = own.motions.texture;
    this.#context.output.bind(into.framebuffer);
    this.#motionShader.draw(this.#uniforms, NONE);
  }

  draw(into: RenderTarget, earlier: Drawn | null, own: Drawn, later: Drawn | null): void {
    const { output, resources } = this.#context;
    const { gl } = resources;
    const uniforms = this.#uniforms;
    // At the ends of the exposure, the one neighbour has to serve both halves.
    const forFirstHalf = earlier ?? later ?? own;
    const forSecondHalf = later ?? earlier ?? own;
    uniforms.neighbourTimes[0] = earlier ? -2 : later ? 2 : 0;
    uniforms.neighbourTimes[1] = later ? 2 : earlier ? -2 : 0;
    uniforms.colors = own.colors;
    uniforms.motions = own.motions.texture;
    uniforms.earlierColors = forFirstHalf.colors;
    uniforms.earlierMotions = forFirstHalf.motions.texture;
    uniforms.laterColors = forSecondHalf.colors;
    uniforms.laterMotions = forSecondHalf.motions.texture;
    uniforms.weightSlope = own.weightSlope;

    gl.viewport(0, 0, this.#grid.width, this.#grid.height);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#tiles.framebuffer);
    this.#tileShader.draw(uniforms, NONE);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#visitors.framebuffer);
    this.#visitorShader.draw(uniforms, NONE);
    output.bind(into.framebuffer);
    const variant = this.#variant;
    for (variant.KIND = variant.STILL; variant.KIND <= variant.MIXED; variant.KIND++) {
      this.#reconstructShader.draw(uniforms, variant, false, this.#quads);
    }
  }
}
