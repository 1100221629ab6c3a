import { Container, DOMContainer, Mesh, RenderContainer, Sprite } from 'pixi.js';
import { isDrawable } from './hooks.js';

/** What one walk finds out about all of a scene, hidden parts included. */
export class Survey {
  /** Those with an `onRender` hook. */
  readonly hooked: Container[] = [];
  readonly masks = new Set<Container>();
  /** Those whose descendants depend on each other, so that none can be drawn without the rest. */
  readonly indivisible = new Set<Container>();
  /** Whether it has ever needed these buffers. They are kept, or each mask that comes and goes would cost new ones. */
  usesStencil = false;
  usesDepth = false;
  #root!: Container;

  walk(root: Container): void {
    this.#root = root;
    this.hooked.length = 0;
    if (this.masks.size > 0) this.masks.clear();
    if (this.indivisible.size > 0) this.indivisible.clear();
    this.#visit(root);
  }

  #visit(object: Container): void {
    const { children, mask, parentRenderLayer } = object;
    if (object.onRender) this.hooked.push(object);
    if (parentRenderLayer) this.#join(object, parentRenderLayer);
    if (mask instanceof Container) {
      this.usesStencil = true;
      this.masks.add(mask);
      this.#join(object, mask);
    }
    if (isDrawable(object) && !(object instanceof Sprite)) this.#visitDrawable(object);
    for (let index = 0; index < children.length; index++) this.#visit(children[index]);
  }

  #visitDrawable(object: Container): void {
    const testsDepth = object instanceof Mesh && object.state.depthTest;
    // Hiding a DOM element for one draw would take it out of the page, and depth overrules the order of painting.
    if (testsDepth || object instanceof DOMContainer) this.indivisible.add(this.#root);
    const mayUseAny = object instanceof RenderContainer && !('drawsFlat' in object);
    this.usesDepth ||= testsDepth || mayUseAny;
    this.usesStencil ||= mayUseAny;
  }

  #join(object: Container, other: Container): void {
    let holder: Container | null = object;
    while (holder && !holds(holder, other)) holder = holder.parent;
    this.indivisible.add(holder ?? this.#root);
  }
}

export function holds(holder: Container, object: Container | null): boolean {
  while (object && object !== holder) object = object.parent;
  return object === holder;
}
