import { agrees, Program, type Variant } from './program.js';

/** For a program whose compiling would freeze a running game. twgl's own way to wait throws when the context is lost. */
export class BackgroundShader extends Program {
  readonly #pending: { variant: Variant; program: WebGLProgram }[] = [];

  /** Starts compiling, or checks on it. True once `draw` would not wait, and at once where the browser cannot tell. */
  isReady(variant: object): boolean {
    const { gl, capabilities } = this.resources;
    const parallel = capabilities.extension('KHR_parallel_shader_compile');
    this.#takeFinished(parallel?.COMPLETION_STATUS_KHR);
    if (!parallel || this.find(variant)) return true;

    const whole = this.withShared(variant);
    if (this.#pending.some((pending) => agrees(whole, pending.variant))) return false;
    const program = gl.createProgram();
    this.sourcesFor(whole).forEach((source, stage) => {
      const shader = gl.createShader(stage === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER)!;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      gl.deleteShader(shader);
    });
    gl.linkProgram(program);
    this.#pending.push({ variant: whole, program });
    return false;
  }

  override release(): void {
    super.release();
    for (const { program } of this.#pending.splice(0)) this.resources.gl.deleteProgram(program);
  }

  #takeFinished(completion: GLenum | undefined): void {
    const { gl } = this.resources;
    while (completion && this.#pending.length > 0 && gl.getProgramParameter(this.#pending[0].program, completion)) {
      const { variant, program } = this.#pending.shift()!;
      if (gl.getProgramParameter(program, gl.LINK_STATUS)) {
        this.adopt(variant, program);
      } else {
        gl.deleteProgram(program);
        // The usual way throws the error, with the compiler's log.
        this.compile(variant);
      }
    }
  }
}
