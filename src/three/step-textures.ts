import { DataTexture, FloatType, type Object3D, RGBAFormat, type Skeleton, type SkinnedMesh } from 'three';
import { type InstanceSteps, STEPS_ACROSS } from '../scene/instance-steps.js';
import type { Instant } from '../scene/instant.js';
import { multiplyAffine, newMatrix } from '../scene/matrix.js';
import type { TrackedObject } from '../scene/tracked-object.js';
import type { Host, Resource } from './host.js';

/** Two matrices without their last rows. */
const TEXELS_PER_BONE = 6;

const boneMatrix = newMatrix();

/** An array of texels as a texture, which is freed when it idles. */
class FloatTexture implements Resource {
  idleFrames = 0;
  version = NaN;
  readonly bytes: number;
  readonly #host: Host;
  readonly #texture: DataTexture;

  constructor(
    host: Host,
    readonly texels: Float32Array,
  ) {
    const width = Math.min(texels.length / 4, STEPS_ACROSS);
    this.#host = host;
    this.#texture = new DataTexture(texels, width, texels.length / 4 / width, RGBAFormat, FloatType);
    this.bytes = texels.byteLength;
  }

  /** The texels are uploaded whenever `version` changes. */
  use(version: number): DataTexture {
    if (version !== this.version) this.#texture.needsUpdate = true;
    this.version = version;
    this.idleFrames = 0;
    this.#host.own(this);
    return this.#texture;
  }

  release(): void {
    this.#texture.dispose();
    this.version = NaN;
  }
}

/** The textures that tell the velocity shader how bones and instances move. */
export class StepTextures {
  /** One texture serves all skins, as an upload costs more than a draw. */
  bones: DataTexture | null = null;
  readonly #host: Host;
  readonly #ofInstances = new WeakMap<InstanceSteps, FloatTexture>();
  readonly #firstTexels = new Map<Skeleton, number>();
  #ofBones?: FloatTexture;
  #version = 0;

  constructor(host: Host) {
    this.#host = host;
  }

  ofInstances(steps: InstanceSteps): DataTexture {
    if (!this.#ofInstances.has(steps)) this.#ofInstances.set(steps, new FloatTexture(this.#host, steps.texels));
    return this.#ofInstances.get(steps)!.use(steps.version);
  }

  /** Where the bones of a skin start in `bones`. */
  firstTexelOf({ skeleton }: SkinnedMesh): number {
    return this.#firstTexels.get(skeleton)!;
  }

  /** Fills `bones` for the skins among `movers`, as they are at the start of a slice and as they were drawn. */
  writeBones(movers: readonly TrackedObject<Object3D>[], before: Instant<Object3D>): void {
    const skins: TrackedObject<Object3D>[] = [];
    let count = 0;
    this.#firstTexels.clear();
    for (const tracked of movers) {
      const { skeleton } = tracked.object as SkinnedMesh;
      if (!tracked.bones || this.#firstTexels.has(skeleton)) continue;
      this.#firstTexels.set(skeleton, count);
      count += TEXELS_PER_BONE * tracked.bones.length;
      skins.push(tracked);
    }
    if (count === 0) return;
    if (4 * count > (this.#ofBones?.texels.length ?? 0)) {
      this.#ofBones?.release();
      // A power of two, so that a crowd that grows does not make a new texture in every frame.
      this.#ofBones = new FloatTexture(this.#host, new Float32Array(4 * 2 ** Math.ceil(Math.log2(count))));
    }

    const { texels } = this.#ofBones!;
    let at = 0;
    for (const { object, bones } of skins) {
      // A copy of three's own matrices costs less than binding its bone texture for each draw.
      const { boneInverses, boneMatrices } = (object as SkinnedMesh).skeleton;
      for (let index = 0; index < bones!.length; index++) {
        multiplyAffine(boneMatrix, before.worldOf(bones![index]), boneInverses[index].elements);
        for (let column = 0, drawn = 16 * index; column < 16; column += 4, drawn += 4, at += 3) {
          texels[at] = boneMatrix[column];
          texels[at + 1] = boneMatrix[column + 1];
          texels[at + 2] = boneMatrix[column + 2];
          texels[at + 12] = boneMatrices![drawn];
          texels[at + 13] = boneMatrices![drawn + 1];
          texels[at + 14] = boneMatrices![drawn + 2];
        }
        at += 12;
      }
    }
    this.bones = this.#ofBones!.use(++this.#version);
  }
}
