import { GLSL3, type IUniform, NoBlending, RawShaderMaterial, type ShaderMaterialParameters } from 'three';
import input from '../../glsl/lib/input.glsl?raw';
import light from '../../glsl/lib/light.glsl?raw';
import output from '../../glsl/lib/output.glsl?raw';
import preamble from '../../glsl/lib/preamble.glsl?raw';
import screenTriangle from '../../glsl/screen-triangle.vert?raw';
import type { Host } from './host.js';

export type Defines = Readonly<Record<string, boolean | number>>;

/** What a shader needs to read and write colours. */
export const COLOR_FUNCTIONS = `#define SKIP_EMPTY 0\n${input}${light}${output}`;

/**
 * A material for shaders of glsl/, which reads its uniforms from the fields of a plain object. It is a raw material, so
 * three adds nothing that depends on the scene, and the program that is compiled in advance is the one that is used.
 */
export function rawMaterial(
  vertex: string,
  fragment: string,
  values: object,
  defines: Defines,
  parameters: ShaderMaterialParameters = {},
): RawShaderMaterial {
  const uniforms: Record<string, IUniform> = {};
  for (const name in values) {
    uniforms[name] = {
      get value(): unknown {
        return values[name as keyof typeof values];
      },
    };
  }
  return new RawShaderMaterial({
    glslVersion: GLSL3,
    // An extension must be asked for before anything is declared.
    vertexShader: vertex.replace(/^(#extension.*\n)?/, (extension) => extension + preamble),
    fragmentShader: preamble + fragment,
    uniforms,
    defines: Object.fromEntries(Object.entries(defines).map(([name, value]) => [name, Number(value)])),
    blending: NoBlending,
    depthTest: false,
    ...parameters,
  });
}

/** A fragment shader that covers the viewport, compiled once for each set of defines. */
export class ScreenProgram<Uniforms extends object> {
  readonly #host: Host;
  readonly #fragment: string;
  readonly #materials = new Map<string, RawShaderMaterial>();

  constructor(
    host: Host,
    fragment: string,
    readonly uniforms: Uniforms,
    readonly vertex = screenTriangle,
  ) {
    this.#host = host;
    this.#fragment = fragment;
  }

  /** The first call starts compiling. */
  materialFor(defines: Defines): RawShaderMaterial {
    const key = JSON.stringify(defines);
    if (!this.#materials.has(key))
      this.#materials.set(key, this.#host.compile(rawMaterial(this.vertex, this.#fragment, this.uniforms, defines)));
    return this.#materials.get(key)!;
  }

  /** Inside `Host.drawing`, into the current target. `state` says how it blends and tests depth. By default it does neither. */
  draw(defines: Defines, state?: ShaderMaterialParameters, vertices = 3): void {
    const material = Object.assign(this.materialFor(defines), { blending: NoBlending, depthTest: false }, state);
    material.uniformsNeedUpdate = true;
    this.#host.drawScreen(material, vertices);
  }
}
