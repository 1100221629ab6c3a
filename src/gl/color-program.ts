import input from '../../glsl/lib/input.glsl?raw';
import light from '../../glsl/lib/light.glsl?raw';
import output from '../../glsl/lib/output.glsl?raw';
import type { PassContext } from './pass-context.js';
import { testDepth } from './state/draw-state.js';
import { type Defines, type Geometry, type NoDefines, Program, type Texture } from './program.js';

/** A program that can use the functions of glsl/lib. It is compiled for the pass's encoding of the moment. */
export class ColorProgram<Uniforms extends object, Constants extends Defines = NoDefines> {
  readonly #context: PassContext;
  readonly #program: Program<Uniforms & { outputDepth?: Texture }, Defines>;
  readonly #defines = { FINAL: false, SKIP_EMPTY: false, WRITES_DEPTH: false };

  constructor(context: PassContext, fragment: string, vertex?: string) {
    this.#context = context;
    this.#program = new Program(context.resources, input + light + output + fragment, vertex);
  }

  /** Starts compiling what `draw` and `drawOutput` need. */
  compile(defines: Constants, withDepth: boolean): void {
    this.#program.compile(this.#complete(defines, false));
    this.#program.compile(this.#complete(defines, true, false, withDepth));
  }

  /** Whether both `draw` and `drawOutput` would start without a freeze. The first call starts compiling. */
  isReady(defines: Constants, withDepth = false): boolean {
    const stored = this.#program.isReady(this.#complete(defines, false));
    return this.#program.isReady(this.#complete(defines, true, false, withDepth)) && stored;
  }

  /** Into the bound framebuffer. `final` gives the shader `writeOutput`. */
  draw(uniforms: Uniforms, defines: Constants, final = false, geometry?: Geometry): void {
    this.#program.draw(uniforms, this.#complete(defines, final), geometry);
  }

  /** Into the pass's output. `inPlace` says that the shader discards where it would change nothing, and `geometry` is for touching up the last draw. */
  drawOutput(uniforms: Uniforms, defines: Constants, inPlace = false, geometry?: Geometry): void {
    const { gl, output, scissored } = this.#context;
    const writesDepth = output.depth !== null && !geometry;
    // Under a scissor, pixels outside the box stay, unless the scene moved the box and drew there. So: empty the box,
    // then write every pixel that is not empty. An engine keeps to its box.
    const skipsEmpty = scissored && !inPlace && !output.depth;
    output.bind(output.framebuffer);
    if (skipsEmpty && !geometry) this.#context.clear(gl.COLOR_BUFFER_BIT, output.scissoredRegion);
    if (scissored && output.depth) gl.enable(gl.SCISSOR_TEST);
    if (writesDepth) testDepth(gl, gl.ALWAYS);
    const all = writesDepth ? { ...uniforms, outputDepth: output.depth } : uniforms;
    this.#program.draw(all, this.#complete(defines, true, skipsEmpty, writesDepth), geometry);
    gl.disable(gl.DEPTH_TEST);
    gl.disable(gl.SCISSOR_TEST);
  }

  #complete(defines: Constants, final: boolean, skipsEmpty = false, writesDepth = false): Defines {
    this.#defines.FINAL = final;
    this.#defines.SKIP_EMPTY = skipsEmpty;
    this.#defines.WRITES_DEPTH = writesDepth;
    return Object.assign(this.#defines, this.#context.encoding, defines);
  }
}
