import { createProgram, createUniformSetters, setUniforms } from 'twgl.js';
import preamble from '../../glsl/lib/preamble.glsl?raw';
import screenTriangle from '../../glsl/screen-triangle.vert?raw';
import { ZanzoError } from '../errors.js';
import type { Resources, Resource } from './resources.js';

/** The compile-time constants of a shader: an object whose fields are booleans and whole numbers. */
export type Variant = Readonly<Record<string, boolean | number>>;

interface Compiled {
  readonly variant: Variant;
  readonly program: WebGLProgram;
  readonly setters: Record<string, (value: unknown) => void>;
  /** twgl gives the samplers the units from 0 up. */
  readonly textureUnits: number;
}

export interface Geometry {
  /** Left out for vertices that are made from their index alone. */
  readonly vertexArray?: WebGLVertexArrayObject | null;
  draw(): void;
}

/** A program, by default over the whole viewport. It puts back the program, vertex array and textures that it displaces. */
export class Program implements Resource {
  readonly bytes = 0;
  readonly #source: string;
  readonly #vertexSource: string;
  readonly #shared: Variant;
  readonly #compiled: Compiled[] = [];
  readonly #callersTextures: (WebGLTexture | null)[] = [];
  readonly #callersSamplers: (WebGLSampler | null)[] = [];
  #noAttributes: WebGLVertexArrayObject | null = null;

  /** `shared` is a live object that adds its constants to those of each draw. */
  constructor(
    protected readonly resources: Resources,
    source: string,
    shared: object = {},
    vertexSource = screenTriangle,
  ) {
    this.#vertexSource = vertexSource;
    this.#shared = shared as Variant;
    this.#source = source;
    resources.own(this);
  }

  draw(variant: object, uniforms: object, geometry?: Geometry): void {
    const { gl } = this.resources;
    const { program, setters, textureUnits } = this.find(variant) ?? this.compile(this.withShared(variant));
    const callersProgram = gl.getParameter(gl.CURRENT_PROGRAM) as WebGLProgram | null;
    const callersArray = gl.getParameter(gl.VERTEX_ARRAY_BINDING) as WebGLVertexArrayObject | null;
    const callersUnit = gl.getParameter(gl.ACTIVE_TEXTURE) as GLenum;
    for (let unit = 0; unit < textureUnits; unit++) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      this.#callersTextures[unit] = gl.getParameter(gl.TEXTURE_BINDING_2D) as WebGLTexture | null;
      this.#callersSamplers[unit] = gl.getParameter(gl.SAMPLER_BINDING) as WebGLSampler | null;
    }

    gl.useProgram(program);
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
    const { gl } = this.resources;
    for (const { program } of this.#compiled.splice(0)) gl.deleteProgram(program);
    gl.deleteVertexArray(this.#noAttributes);
    this.#noAttributes = null;
  }

  protected find(variant: object): Compiled | null {
    for (let index = 0; index < this.#compiled.length; index++) {
      const compiled = this.#compiled[index];
      if (agrees(variant as Variant, compiled.variant) && agrees(this.#shared, compiled.variant)) return compiled;
    }
    return null;
  }

  protected withShared(variant: object): Variant {
    return { ...this.#shared, ...variant };
  }

  protected sourcesFor(variant: Variant): [vertex: string, fragment: string] {
    const defines = Object.entries(variant).map(([name, value]) => `#define ${name} ${Number(value)}\n`);
    const header = preamble + defines.join('');
    return [header + this.#vertexSource, header + this.#source];
  }

  protected compile(variant: Variant): Compiled {
    const { gl, owner } = this.resources;
    let log = '';
    const program = createProgram(gl, this.sourcesFor(variant), {
      errorCallback: (message: string) => (log += message),
    });
    if (!program) throw new ZanzoError('shader-failed', `${owner}: a shader did not compile.\n${log}`);
    // twgl leaves them undeleted. They go with the program now.
    for (const shader of gl.getAttachedShaders(program) ?? []) gl.deleteShader(shader);
    return this.adopt(variant, program);
  }

  protected adopt(variant: Variant, program: WebGLProgram): Compiled {
    const { gl } = this.resources;
    let textureUnits = 0;
    for (let index = gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) as number; index--;) {
      const type = gl.getActiveUniform(program, index)?.type;
      if (type === gl.SAMPLER_2D || type === gl.UNSIGNED_INT_SAMPLER_2D) textureUnits++;
    }
    const compiled = { variant, program, setters: createUniformSetters(gl, program), textureUnits };
    this.#compiled.push(compiled);
    this.resources.objectsMade++;
    return compiled;
  }
}

export function agrees(part: Variant, whole: Variant): boolean {
  for (const name in part) if (part[name] !== whole[name]) return false;
  return true;
}
