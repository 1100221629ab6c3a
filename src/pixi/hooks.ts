import { type Container, type ParticleContainer, updateRenderGroupTransforms } from 'pixi.js';

// All that is used of PixiJS beyond its documented API. Nothing here changes how it draws.

/** Whether it draws anything itself. A plug-in's objects need not extend any class but `Container`. */
export const isDrawable = (object: Container): boolean => object.renderPipeId !== undefined;

export const isCulled = (object: Container): boolean => object.culled;

/** Whether it is drawn only into the stencil buffer, for another object. */
export const isStencilMask = (object: Container): boolean => !object.includeInBuild;

/** Whether each render reads this property of the particles anew. */
export const isDynamic = (container: ParticleContainer, name: 'position' | 'rotation'): boolean =>
  container._properties[name].dynamic;

/** Works out `worldTransform` as a render would, since pointer events and culling read it between frames. */
export function updateWorldTransforms(root: Container): void {
  if (root.renderGroup) updateRenderGroupTransforms(root.renderGroup, true);
}
