import { DoubleSide, type InstancedMesh, type Material, type RawShaderMaterial, type Texture } from 'three';
import fragment from '../../glsl/three/velocity.frag?raw';
import vertex from '../../glsl/three/velocity.vert?raw';
import { VELOCITY_WRITER } from '../stages/smear/shaders.js';
import type { Host } from './host.js';
import type { Drawable } from './objects.js';
import { type Defines, rawMaterial } from './screen-program.js';

/** The define for each kind of object. A plain mesh and a line need none. */
const KINDS = ['PLAIN', 'USE_SKINNING', 'USE_INSTANCING', 'USE_BATCHING', 'POINTS', 'SPRITE'];

function kindOf(object: Drawable): number {
  if (object.isSkinnedMesh) return 1;
  return object.isInstancedMesh ? 2 : object.isBatchedMesh ? 3 : object.isPoints ? 4 : object.isSprite ? 5 : 0;
}

/** Whether a material's alpha or its lack of depth decides where its object shows. */
export const isCutout = ({ transparent, depthWrite, depthTest }: Material): boolean =>
  transparent || !depthWrite || !depthTest;

/** The materials that draw velocities, one for each program. The game's own materials are never touched. */
export class VelocityMaterials {
  /** Those of glsl/three/velocity.vert and velocity.frag. */
  readonly uniforms = {
    toClip: new Float32Array(3 * 16),
    steps: null as Texture | null,
    firstStep: 0,
    stepShares: new Float32Array(3),
    billboard: new Float32Array(3),
    spriteAxes: new Float32Array(4),
    morphSteps: [] as number[],
    morphsAreRelative: false,
    depths: null as Texture | null,
    logFar: 0,
    halfViewport: new Float32Array(2),
    leeway: new Float32Array(2),
    map: null as Texture | null,
    alphaMap: null as Texture | null,
    mapTransforms: new Float32Array(2 * 9),
    hasMaps: [0, 0],
    isAdditive: false,
    isBackdrop: false,
    writesDepth: false,
    testsDepth: false,
    opacity: 1,
    leastOpacity: 0,
    facing: 0,
  };
  readonly #host: Host;
  readonly #byDepthKind = new Map<string, Map<number, RawShaderMaterial>>();
  #materials!: Map<number, RawShaderMaterial>;
  #depthDefines!: Defines;

  constructor(host: Host) {
    this.#host = host;
  }

  beginFrame(depthDefines: Defines): void {
    const key = JSON.stringify((this.#depthDefines = depthDefines));
    this.#materials = this.#byDepthKind.get(key) ?? new Map<number, RawShaderMaterial>();
    this.#byDepthKind.set(key, this.#materials);
  }

  /** Starts compiling the programs that an object would need if it moved. */
  compileFor(object: Drawable): void {
    const { material } = object;
    if (!Array.isArray(material)) this.materialFor(object, material);
    else for (const one of material) if (one) this.materialFor(object, one);
  }

  /** For the part of `object` that has the game's `material`. */
  materialFor(object: Drawable, material: Material): RawShaderMaterial {
    const { position, normal, color } = object.geometry.morphAttributes;
    const kind = kindOf(object);
    const cutout = isCutout(material);
    const morphs = position?.length ?? 0;
    // three keeps this many texels for each vertex of a morph target.
    const stride = color ? 3 : normal ? 2 : 1;
    const instancesMorph = morphs > 0 && Boolean((object as unknown as InstancedMesh).morphTexture);
    const key = kind + 8 * Number(cutout) + 16 * Number(instancesMorph) + 32 * (morphs && 4 * morphs + stride);
    const known = this.#materials.get(key);
    if (known) return known;

    const defines = {
      ...this.#depthDefines,
      [KINDS[kind]]: true,
      ...(cutout && { CUTOUT: true }),
      ...(morphs && { USE_MORPHTARGETS: true, MORPHTARGETS_COUNT: morphs, MORPHTARGETS_TEXTURE_STRIDE: stride }),
      ...(instancesMorph && { USE_INSTANCING_MORPH: true }),
    };
    const multiDraw = object.isBatchedMesh && this.#host.renderer.extensions.has('WEBGL_multi_draw');
    const source = (multiDraw ? '#extension GL_ANGLE_multi_draw : require\n' : '') + vertex;
    const made = rawMaterial(source, VELOCITY_WRITER + fragment, this.uniforms, defines, { side: DoubleSide });
    this.#materials.set(key, this.#host.compile(made));
    return made;
  }
}
