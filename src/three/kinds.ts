import {
  type DirectionalLight,
  Material,
  type Mesh,
  type MeshPhysicalMaterial,
  type Object3D,
  type ShaderMaterial,
} from 'three';
import type { Check } from '../checks.js';

function marked(flag: string, allowed: string): Check {
  return { allowed, accepts: (value) => (value as Record<string, unknown> | null)?.[flag] === true };
}

export const OBJECT_3D = marked('isObject3D', 'a three.js Object3D');
export const CAMERA = marked('isCamera', 'a three.js Camera');
export const MATERIAL = marked('isMaterial', 'a three.js Material');
export const RENDERER = marked('isWebGLRenderer', "three's WebGLRenderer");

export type Drawable = Mesh & { isSprite?: boolean; isPoints?: boolean; isLine?: boolean };

export function isDrawable(object: Object3D): object is Drawable {
  const { isMesh, isSprite, isPoints, isLine } = object as Drawable;
  return Boolean(isMesh || isSprite || isPoints || isLine);
}

/** Any light, with the parts that only some kinds have. */
export type Light = Object3D & { isLight: true } & Partial<
    Pick<DirectionalLight, 'isDirectionalLight' | 'target' | 'shadow'>
  >;

export function isLight(object: Object3D): object is Light {
  return (object as Light).isLight === true;
}

export function someMaterial({ material }: Drawable, test: (material: Material) => boolean): boolean {
  return Array.isArray(material) ? material.some(test) : test(material);
}

export function refracts(material: Material): boolean {
  return (material as MeshPhysicalMaterial).transmission > 0;
}

/** False for the material of an object that only casts a shadow, or is only there to be picked. */
export function shows(material: Material): boolean {
  return material.visible && (material.colorWrite || material.depthWrite);
}

/** Whether it may have another shape than its geometry. */
export function reshapes(material: Material): boolean {
  const { isShaderMaterial, displacementMap } = material as ShaderMaterial & MeshPhysicalMaterial;
  return (
    Boolean(isShaderMaterial || displacementMap || material.clippingPlanes?.length) ||
    material.onBeforeCompile !== Material.prototype.onBeforeCompile
  );
}

/** three's add-ons that render the scene again from within a render. */
export function isMirror(object: Object3D): boolean {
  const { isReflector, isWater } = object as { isReflector?: boolean; isWater?: boolean };
  return isReflector === true || isWater === true;
}

function isSeeThrough(material: Material): boolean {
  return material.transparent || !material.depthWrite || refracts(material);
}

/** Whether the depth buffer tells where the object is, so that the camera's motion applies to it. */
export function isSolid(object: Drawable): boolean {
  return object.isMesh === true && !isMirror(object) && !someMaterial(object, isSeeThrough);
}
