import {
  type DirectionalLight,
  Material,
  type Mesh,
  type MeshPhysicalMaterial,
  type Object3D,
  type ShaderMaterial,
} from 'three';
import type { Check } from '../checks.js';
import { Look } from '../scene/scene-graph.js';

function flagged(flag: string, allowed: string): Check {
  return { allowed, accepts: (value) => (value as Record<string, unknown> | null)?.[flag] === true };
}

export const OBJECT_3D = flagged('isObject3D', 'a three.js Object3D');
export const CAMERA = flagged('isCamera', 'a three.js Camera');
export const MATERIAL = flagged('isMaterial', 'a three.js Material');
export const RENDERER = flagged('isWebGLRenderer', "three's WebGLRenderer");

export type Drawable = Mesh & {
  [Flag in 'isSprite' | 'isPoints' | 'isLine' | 'isBatchedMesh' | 'isReflector' | 'isWater']?: boolean;
};

export function isDrawable(object: Object3D): object is Drawable {
  const drawable = object as Drawable;
  return Boolean(drawable.isMesh || drawable.isSprite || drawable.isPoints || drawable.isLine);
}

/** Any light, with the parts that only some have. */
export type ThreeLight = Object3D &
  Partial<Pick<DirectionalLight, 'isLight' | 'isDirectionalLight' | 'target' | 'shadow'>>;

export function someMaterial({ material }: Drawable, test: (material: Material) => boolean): boolean {
  return Array.isArray(material) ? material.some(test) : test(material);
}

/** The bits of `Look` that come from what an object is, and from its materials. */
export function lookOf(object: Drawable): number {
  const { material, isMesh, isReflector, isWater, isBatchedMesh } = object;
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
  return (
    Look.DRAWN |
    (some & (Look.RESHAPED | Look.REFRACTS)) |
    (every & (isMesh && !mirror ? Look.INVISIBLE | Look.OPAQUE : Look.INVISIBLE)) |
    (mirror ? Look.MIRROR : 0) |
    (isBatchedMesh ? Look.RESHAPED : 0)
  );
}

function lookOfMaterial(material: Material): number {
  const { visible, colorWrite, depthWrite, transparent, clippingPlanes } = material;
  const { transmission, isShaderMaterial, displacementMap } = material as ShaderMaterial & MeshPhysicalMaterial;
  const patched = material.onBeforeCompile !== Material.prototype.onBeforeCompile;
  return (
    (visible && (colorWrite || depthWrite) ? 0 : Look.INVISIBLE) |
    (transmission > 0 ? Look.REFRACTS : depthWrite && !transparent ? Look.OPAQUE : 0) |
    (isShaderMaterial || patched || displacementMap || clippingPlanes?.length ? Look.RESHAPED : 0)
  );
}
