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

  isReady(defines: Constants, final = false): boolean {
    return this.#program.isReady(this.#complete(defines, final, false));
  }

  /** Into the bound framebuffer. `final` gives the shader `writeOutput`. */
  draw(uniforms: Uniforms, defines: Constants, final = false, geometry?: Geometry): void {
    this.#program.draw(uniforms, this.#complete(defines, final, false), geometry);
  }

  /** Into the pass's output. `inPlace` says that the shader discards where it would change nothing. */
  drawOutput(uniforms: Uniforms, defines: Constants, inPlace = false): void {
    const { output, scissored } = this.#context;
    output.bind(output.framebuffer);
    // Under a scissor, pixels outside the box stay, unless the scene moved the box and drew there. The box cannot be
    // read without a stall, so: empty the box, then write every pixel that is not empty.
    if (scissored && !inPlace) this.#context.clearScissorBox();
    this.#program.draw(uniforms, this.#complete(defines, true, scissored && !inPlace));
  }

  #complete(defines: Constants, final: boolean, skipsEmpty: boolean): Defines {
    this.#defines.FINAL = final;
    this.#defines.SKIP_EMPTY = skipsEmpty;
    return Object.assign(this.#defines, this.#context.encoding, defines);
  }
}
