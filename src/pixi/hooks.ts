import { Container, type ParticleContainer, updateRenderGroupTransforms, VERSION } from 'pixi.js';
import { ZanzoError } from '../errors.js';

// All that is used of PixiJS beyond its documented API. Nothing here changes how it draws.

const CONTAINER_HOOKS = ['culled', 'includeInBuild', 'isCachedAsTexture', 'origin'];
const GROUP_HOOKS = ['renderGroupChildren', '_onRenderContainers', 'structureDidChange', 'childrenToUpdate'];

/** The peer range admits any PixiJS, so that it never blocks an install. This is the check in its place. */
export function checkHooks(owner: string): void {
  const probe = new Container({ isRenderGroup: true });
  const missing =
    CONTAINER_HOOKS.find((name) => !(name in probe)) ?? GROUP_HOOKS.find((name) => !(name in probe.renderGroup));
  probe.destroy();
  if (missing) throw new ZanzoError('unsupported', `${owner}: PixiJS ${VERSION} lacks ${missing}. Use PixiJS 8.23.`);
}

/** Whether it draws anything itself. A plug-in's objects need not extend any class but `Container`. */
export const isDrawable = (object: Container): boolean => object.renderPipeId !== undefined;

export const isCulled = (object: Container): boolean => object.culled;

/** Whether it is drawn only into the stencil buffer, for another object. */
export const isStencilMask = (object: Container): boolean => !object.includeInBuild;

/** Whether each render reads this property of the particles anew. */
export const isDynamic = (container: ParticleContainer, name: 'position' | 'rotation'): boolean =>
  container._properties[name].dynamic;

/** The render groups that are directly inside that of `root`. */
export const groupsIn = (root: Container): Container[] =>
  root.renderGroup?.renderGroupChildren.map((group) => group.root) ?? [];

/** The objects of a render group that have an `onRender` hook, in the order in which a render calls them. */
export const hookedIn = (root: Container): readonly Container[] =>
  root.renderGroup['_onRenderContainers'] as Container[];

/** Whether, since a render group's last render, anything in it has come, gone or changed its order or its effects. */
export const isRestructured = (root: Container): boolean => root.renderGroup.structureDidChange;

/** Whether anything in it has changed its transform or colour since then. */
export const hasUpdates = (root: Container): boolean =>
  Object.values(root.renderGroup.childrenToUpdate).some(({ index }) => index > 0);

/** Works out `worldTransform` as a render would, since pointer events and culling read it between frames. */
export function updateWorldTransforms(root: Container): void {
  if (root.renderGroup) updateRenderGroupTransforms(root.renderGroup, true);
}
