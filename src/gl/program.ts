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
  compiled?: boolean;
  /** Left out until its first draw. */
  setters?: ReturnType<typeof createUniformSetters>;
}

/** A pair of shaders, compiled once for each set of defines. */
export class Program<Uniforms extends object, Constants extends Defines = NoDefines> implements Resource {
  readonly bytes = 0;
  readonly #resources: Resources;
  readonly #sources: readonly string[];
  readonly #variants: Variant[] = [];
  #noAttributes: WebGLVertexArrayObject | null = null;

  constructor(resources: Resources, fragment: string, vertex = screenTriangle) {
    this.#resources = resources;
    this.#sources = [vertex, fragment];
    resources.own(this);
  }

  /** Does not wait for the compiler. */
  compile(defines: Constants): void {
    this.#variantFor(defines);
  }

  /** Starts compiling, or checks on it. True once `draw` would not wait, and at once where the browser cannot tell. */
  isReady(defines: Constants): boolean {
    const { gl, capabilities } = this.#resources;
    const parallel = capabilities.extension('KHR_parallel_shader_compile');
    const variant = this.#variantFor(defines);
    if (!parallel || variant.setters) return true;
    return (variant.compiled ||= gl.getProgramParameter(variant.program, parallel.COMPLETION_STATUS_KHR) as boolean);
  }

  /** Without `geometry`, it covers the viewport. */
  draw(uniforms: Uniforms, defines: Constants, geometry?: Geometry): void {
    const { gl } = this.#resources;
    const variant = this.#variantFor(defines);
    const setters = (variant.setters ??= this.#finishLinking(variant, uniforms));
    gl.useProgram(variant.program);
    gl.bindVertexArray(geometry?.vertexArray ?? (this.#noAttributes ??= gl.createVertexArray()));
    setUniforms(setters, uniforms);
    if (geometry) geometry.draw();
    else gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  release(): void {
    const { gl } = this.#resources;
    for (const { program } of this.#variants.splice(0)) gl.deleteProgram(program);
    gl.deleteVertexArray(this.#noAttributes);
    this.#noAttributes = null;
  }

  #variantFor(defines: Defines): Variant {
    for (const variant of this.#variants) if (areEqual(defines, variant.defines)) return variant;
    return this.#makeVariant(defines);
  }

  /** Not twgl's `createProgram`: that waits for the compiler, and its way not to throws when the context is lost. */
  #makeVariant(defines: Defines): Variant {
    const { gl } = this.#resources;
    const lines = Object.entries(defines).map(([name, value]) => `#define ${name} ${Number(value)}\n`);
    const variant = { defines: { ...defines }, program: gl.createProgram() };
    this.#variants.push(variant);
    this.#sources.forEach((source, stage) => {
      const shader = gl.createShader(stage ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER)!;
      gl.shaderSource(shader, `#version 300 es\n${preamble}${lines.join('')}${source}`);
      gl.compileShader(shader);
      gl.attachShader(variant.program, shader);
      gl.deleteShader(shader);
    });
    gl.linkProgram(variant.program);
    return variant;
  }

  #finishLinking(variant: Variant, uniforms: Uniforms): NonNullable<Variant['setters']> {
    const { gl, owner } = this.#resources;
    const { program } = variant;
    let fault = gl.getProgramParameter(program, gl.LINK_STATUS) ? '' : `${gl.getProgramInfoLog(program)}\n`;
    for (let index = gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) as number; index--;) {
      const { name } = gl.getActiveUniform(program, index)!;
      // The types cannot see into GLSL, and twgl passes over a name that it does not know.
      if (!(name.replace('[0]', '') in uniforms)) fault += `${name} is not set.`;
    }
    if (fault) {
      for (const shader of gl.getAttachedShaders(program) ?? []) fault += gl.getShaderInfoLog(shader);
      this.release();
      throw new ZanzoError('shader-failed', `${owner}: a shader did not compile.\n${fault}`);
    }
    this.#resources.programsMade++;
    return createUniformSetters(gl, program);
  }
}

function areEqual(a: Defines, b: Defines): boolean {
  for (const name in a) if (a[name] !== b[name]) return false;
  return true;
}
