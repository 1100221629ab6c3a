import input from '../../glsl/lib/input.glsl?raw';
import light from '../../glsl/lib/light.glsl?raw';
import output from '../../glsl/lib/output.glsl?raw';
import type { PassContext } from './pass-context.js';
import { type Defines, type Geometry, type NoDefines, Program } from './program.js';

/** A program that can use the functions of glsl/lib. It is compiled for the pass's encoding of the moment. */
export class ColorProgram<Uniforms extends object, Constants extends Defines = NoDefines> {
  readonly #context: PassContext;
  readonly #program: Program<Uniforms, Defines>;
  readonly #defines = { FINAL: false, SKIP_EMPTY: false };

  constructor(context: PassContext, fragment: string, vertex?: string) {
    this.#context = context;
    this.#program = new Program(context.resources, input + light + output + fragment, vertex);
  }

  /** Starts compiling what `draw` and `drawOutput` need. */
  compile(defines: Constants): void {
    this.#program.compile(this.#complete(defines, false));
    this.#program.compile(this.#complete(defines, true));
  }

  /** Whether both `draw` and `drawOutput` would start without a freeze. The first call starts compiling. */
  isReady(defines: Constants): boolean {
    const stored = this.#program.isReady(this.#complete(defines, false));
    return this.#program.isReady(this.#complete(defines, true)) && stored;
  }

  /** Into the bound framebuffer. `final` gives the shader `writeOutput`. */
  draw(uniforms: Uniforms, defines: Constants, final = false, geometry?: Geometry): void {
    this.#program.draw(uniforms, this.#complete(defines, final), geometry);
  }

  /** Into the pass's output. `inPlace` says that the shader discards where it would change nothing, and `geometry` is for touching up the last draw. */
  drawOutput(uniforms: Uniforms, defines: Constants, inPlace = false, geometry?: Geometry): void {
    const { gl, output, scissored } = this.#context;
    // Under a scissor, pixels outside the box stay, unless the scene moved the box and drew there. So: empty the box,
    // then write every pixel that is not empty.
    const skipsEmpty = scissored && !inPlace;
    output.bind(output.framebuffer);
    if (skipsEmpty && !geometry) this.#context.clear(gl.COLOR_BUFFER_BIT, output.scissoredRegion);
    this.#program.draw(uniforms, this.#complete(defines, true, skipsEmpty), geometry);
  }

  #complete(defines: Constants, final: boolean, skipsEmpty = false): Defines {
    this.#defines.FINAL = final;
    this.#defines.SKIP_EMPTY = skipsEmpty;
    return Object.assign(this.#defines, this.#context.encoding, defines);
  }
}
