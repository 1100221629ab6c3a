import type { Container } from 'pixi.js';
import { isDrawable } from './hooks.js';
import type { Survey } from './survey.js';

/** Objects. Fewer are batched again sooner than a draw call of their own would pay. */
const LEAST_SIZE = 256;

/**
 * Makes render groups of the large branches that are hidden while the movers are drawn. PixiJS would otherwise batch
 * all of their sprites anew in every frame, and would not say that they have not changed. A branch is given back as soon
 * as being a group could change its look.
 */
export class LevelGroups {
  readonly #groups = new Set<Container>();

  /** `size` counts its descendants. */
  offer(branch: Container, size: number, root: Container, survey: Survey): void {
    if (size < LEAST_SIZE || branch.isRenderGroup || isDrawable(branch) || !looksTheSame(branch, root, survey)) return;
    branch.isRenderGroup = true;
    this.#groups.add(branch);
  }

  review(root: Container, survey: Survey): void {
    for (const branch of this.#groups) {
      if (looksTheSame(branch, root, survey)) continue;
      this.#giveBack(branch);
      survey.forget(root);
    }
  }

  dispose(): void {
    for (const branch of this.#groups) this.#giveBack(branch);
  }

  #giveBack(branch: Container): void {
    this.#groups.delete(branch);
    if (branch.destroyed || branch.isCachedAsTexture) return;
    const { alpha, blendMode } = branch;
    branch.isRenderGroup = false;
    // PixiJS passes colour and blend mode on to the children again only when they change.
    Object.assign(branch, { alpha: NaN, blendMode: 'none' });
    Object.assign(branch, { alpha, blendMode });
  }
}

/** A group passes no blend mode on, and masks and render layers cannot reach into it. */
function looksTheSame(object: Container | null, root: Container, survey: Survey): boolean {
  if (!object || object.blendMode !== 'inherit' || survey.indivisible.has(object)) return false;
  return object === root || looksTheSame(object.parent, root, survey);
}
