import { createUniformSetters, setUniforms } from 'twgl.js';
import preamble from '../../glsl/lib/preamble.glsl?raw';
import screenTriangle from '../../glsl/screen-triangle.vert?raw';
import { ZanzoError } from '../errors.js';
import type { Resource, Resources } from './resources.js';

export type Texture = WebGLTexture | null;
export type Floats = ArrayLike<number>;

/** The compile-time constants of a program. */
export type Defines = Readonly<Record<string, boolean | number>>;
export type NoDefines = Record<never, never>;

export interface Geometry {
  /** Left out for vertices that are made from their index alone. */
  readonly vertexArray?: WebGLVertexArrayObject | null;
  draw(): void;
}

interface Variant {
  readonly defines: Defines;
  readonly program: WebGLProgram;
  /** Left out until its first draw. twgl gives the samplers the units from 0 up. */
  linked?: { readonly setters: ReturnType<typeof createUniformSetters>; readonly textureUnits: number };
}

/** A pair of shaders, compiled once for each set of defines. It puts back the bindings that a draw displaces. */
export class Program<Uniforms extends object, Constants extends Defines = NoDefines> implements Resource {
  readonly bytes = 0;
  readonly #resources: Resources;
  readonly #sources: readonly string[];
  readonly #variants: Variant[] = [];
  readonly #callersTextures: Texture[] = [];
  readonly #callersSamplers: (WebGLSampler | null)[] = [];
  #noAttributes: WebGLVertexArrayObject | null = null;

  constructor(resources: Resources, fragment: string, vertex = screenTriangle) {
    this.#resources = resources;
    this.#sources = [vertex, fragment];
    resources.own(this);
  }

  /** Starts compiling, or checks on it. True once `draw` would not wait, and at once where the browser cannot tell. */
  isReady(defines: Constants): boolean {
    const { gl, capabilities } = this.#resources;
    const parallel = capabilities.extension('KHR_parallel_shader_compile');
    const variant = parallel && this.#variantFor(defines);
    return (
      !variant || Boolean(variant.linked ?? gl.getProgramParameter(variant.program, parallel.COMPLETION_STATUS_KHR))
    );
  }

  /** Without `geometry`, it covers the viewport. */
  draw(uniforms: Uniforms, defines: Constants, geometry?: Geometry): void {
    const { gl } = this.#resources;
    const variant = this.#variantFor(defines);
    const { setters, textureUnits } = (variant.linked ??= this.#finishLinking(variant, uniforms));
    const callersProgram = gl.getParameter(gl.CURRENT_PROGRAM) as WebGLProgram | null;
    const callersArray = gl.getParameter(gl.VERTEX_ARRAY_BINDING) as WebGLVertexArrayObject | null;
    const callersUnit = gl.getParameter(gl.ACTIVE_TEXTURE) as GLenum;
    for (let unit = 0; unit < textureUnits; unit++) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      this.#callersTextures[unit] = gl.getParameter(gl.TEXTURE_BINDING_2D) as Texture;
      this.#callersSamplers[unit] = gl.getParameter(gl.SAMPLER_BINDING) as WebGLSampler | null;
    }

    gl.useProgram(variant.program);
    gl.bindVertexArray(geometry?.vertexArray ?? (this.#noAttributes ??= gl.createVertexArray()));
    setUniforms(setters, uniforms);
    if (geometry) geometry.draw();
    else gl.drawArrays(gl.TRIANGLES, 0, 3);

    for (let unit = 0; unit < textureUnits; unit++) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, this.#callersTextures[unit]);
      gl.bindSampler(unit, this.#callersSamplers[unit]);
    }
    gl.activeTexture(callersUnit);
    gl.bindVertexArray(callersArray);
    gl.useProgram(callersProgram);
  }

  release(): void {
    const { gl } = this.#resources;
    for (const { program } of this.#variants.splice(0)) gl.deleteProgram(program);
    gl.deleteVertexArray(this.#noAttributes);
    this.#noAttributes = null;
  }

  /** Not twgl's `createProgram`: that waits for the compiler, and its way not to throws when the context is lost. */
  #variantFor(defines: Defines): Variant {
    for (const variant of this.#variants) if (areEqual(defines, variant.defines)) return variant;
    const { gl } = this.#resources;
    const lines = Object.entries(defines).map(([name, value]) => `#define ${name} ${Number(value)}\n`);
    const variant = { defines: { ...defines }, program: gl.createProgram() };
    this.#variants.push(variant);
    this.#sources.forEach((source, stage) => {
      const shader = gl.createShader(stage ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER)!;
      gl.shaderSource(shader, preamble + lines.join('') + source);
      gl.compileShader(shader);
      gl.attachShader(variant.program, shader);
      gl.deleteShader(shader);
    });
    gl.linkProgram(variant.program);
    return variant;
  }

  #finishLinking(variant: Variant, uniforms: Uniforms): NonNullable<Variant['linked']> {
    const { gl, owner } = this.#resources;
    const { program } = variant;
    let fault = gl.getProgramParameter(program, gl.LINK_STATUS) ? '' : `${gl.getProgramInfoLog(program)}\n`;
    let textureUnits = 0;
    for (let index = gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) as number; index--;) {
      const { name, type } = gl.getActiveUniform(program, index)!;
      if (type === gl.SAMPLER_2D || type === gl.UNSIGNED_INT_SAMPLER_2D) textureUnits++;
      // The types cannot see into GLSL, and twgl passes over a name that it does not know.
      if (!(name.replace('[0]', '') in uniforms)) fault += `${name} is not set.`;
    }
    if (fault) {
      for (const shader of gl.getAttachedShaders(program) ?? []) fault += gl.getShaderInfoLog(shader);
      this.release();
      throw new ZanzoError('shader-failed', `${owner}: a shader did not compile.\n${fault}`);
    }
    this.#resources.programsMade++;
    return { setters: createUniformSetters(gl, program), textureUnits };
  }
}

function areEqual(a: Defines, b: Defines): boolean {
  for (const name in a) if (a[name] !== b[name]) return false;
  return true;
}
