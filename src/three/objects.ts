import {
  type BufferAttribute,
  type DataTexture,
  type DirectionalLight,
  Material,
  type Mesh,
  type MeshPhysicalMaterial,
  type Object3D,
  type ShaderMaterial,
} from 'three';
import type { Check } from '../checks.js';
import { Look } from '../scene/scene-graph.js';
import { matricesOfBatch } from './hooks.js';

function flagged(flag: string, allowed: string): Check {
  return { allowed, accepts: (value) => (value as Record<string, unknown> | null)?.[flag] === true };
}

export const OBJECT_3D = flagged('isObject3D', 'a three.js Object3D');
export const CAMERA = flagged('isCamera', 'a three.js Camera');
export const MATERIAL = flagged('isMaterial', 'a three.js Material');
export const RENDERER = flagged('isWebGLRenderer', "three's WebGLRenderer, as WebGPURenderer is not supported");

export type Drawable = Mesh & {
  [
    Flag in `is${'Sprite' | 'Points' | 'Line' | 'SkinnedMesh' | 'InstancedMesh' | 'BatchedMesh' | 'Reflector' | 'Water'}`
  ]?: boolean;
};

export function isDrawable(object: Object3D): object is Drawable {
  const drawable = object as Drawable;
  return Boolean(drawable.isMesh || drawable.isSprite || drawable.isPoints || drawable.isLine);
}

/** What holds an object's instances, if it has any. Points have particles once the game has updated their positions. */
export function instanceStore(object: Object3D): BufferAttribute | DataTexture | undefined {
  const { isBatchedMesh, isPoints, geometry, instanceMatrix } = object as Drawable & {
    instanceMatrix?: BufferAttribute;
  };
  if (isBatchedMesh) return matricesOfBatch(object);
  if (!isPoints) return instanceMatrix;
  const position = geometry.attributes.position as BufferAttribute | undefined;
  const isPlain = position?.isBufferAttribute && position.itemSize === 3 && position.array instanceof Float32Array;
  return isPlain && position.version > 0 ? position : undefined;
}

/** Any light, with the parts that only some have. */
export type ThreeLight = Object3D &
  Partial<Pick<DirectionalLight, 'isLight' | 'isDirectionalLight' | 'target' | 'shadow'>>;

export function someMaterial({ material }: Drawable, test: (material: Material) => boolean): boolean {
  return Array.isArray(material) ? material.some(test) : test(material);
}

/** The bits of `Look` that come from what an object is, and from its materials. */
export function lookOf(object: Drawable): number {
  const { material, isReflector, isWater } = object;
  let some = 0;
  let every = ~0;
  if (!Array.isArray(material)) some = every = lookOfMaterial(material);
  else {
    for (const one of material) {
      const look = lookOfMaterial(one);
      some |= look;
      every &= look;
    }
  }
  // These add-ons render the scene again from within a render.
  const mirror = isReflector || isWater;
  // What ignores depth goes by its order: it is a backdrop unless that puts it late.
  const late = every & Look.LATE || (!(every & Look.OPAQUE) && object.renderOrder > 0);
  return (
    Look.DRAWN |
    (some & (Look.RESHAPED | Look.REFRACTS)) |
    (every & (Look.WRITES_DEPTH | Look.INVISIBLE | Look.SCREEN_SPACE | Look.ON_TOP)) |
    (mirror ? 0 : every & Look.OPAQUE) |
    (late && !mirror && !(some & Look.REFRACTS) ? Look.LATE : 0) |
    (mirror ? Look.MIRROR : 0)
  );
}

const screenSpaceShaders = new Map<string, boolean>();

/** As the shader of a full-screen quad does. One that takes in other code or matrices may not. */
function ignoresCamera({ vertexShader }: ShaderMaterial): boolean {
  let ignores = screenSpaceShaders.get(vertexShader);
  if (ignores === undefined)
    screenSpaceShaders.set(vertexShader, (ignores = !/matrix|mat4|project/i.test(vertexShader)));
  return ignores;
}

function lookOfMaterial(material: Material): number {
  const { visible, colorWrite, depthWrite, depthTest, transparent, clippingPlanes } = material;
  const { transmission, isShaderMaterial, displacementMap } = material as ShaderMaterial & MeshPhysicalMaterial;
  const patched = material.onBeforeCompile !== Material.prototype.onBeforeCompile;
  return (
    (visible && (colorWrite || depthWrite) ? 0 : Look.INVISIBLE) |
    (depthWrite && depthTest ? Look.WRITES_DEPTH : 0) |
    (depthTest ? 0 : Look.ON_TOP) |
    (transmission > 0 ? Look.REFRACTS : transparent ? Look.LATE : depthWrite && depthTest ? Look.OPAQUE : 0) |
    (isShaderMaterial && ignoresCamera(material as ShaderMaterial) ? Look.SCREEN_SPACE : 0) |
    (isShaderMaterial || patched || displacementMap || clippingPlanes?.length ? Look.RESHAPED : 0)
  );
}
