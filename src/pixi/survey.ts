import { Container, DOMContainer, Mesh, RenderContainer } from 'pixi.js';
import { groupsIn, hasUpdates, hookedIn, isRestructured } from './hooks.js';

/** What a scene holds that matters to an effect, hidden parts included. Only render groups that have changed are walked. */
export class Survey {
  /** The render groups in which nothing has changed since the last frame. */
  readonly settled = new Set<Container>();
  readonly masks = new Set<Container>();
  /** Those whose descendants depend on each other, so that none can be drawn without the rest. */
  readonly indivisible = new Set<Container>();
  /** Whether it has ever needed these buffers. They are kept, or each mask that comes and goes would cost new ones. */
  usesStencil = false;
  usesDepth = false;
  /** For each render group, its objects that need more than to be painted in their turn. */
  readonly #special = new WeakMap<Container, Container[]>();
  #root!: Container;

  walk(root: Container): void {
    this.#root = root;
    for (const set of [this.settled, this.masks, this.indivisible]) if (set.size > 0) set.clear();
    this.#visitGroup(root);
  }

  /** For a render that no survey has preceded, after which the engine no longer says what had changed. */
  forget(root: Container): void {
    this.#special.delete(root);
    for (const group of groupsIn(root)) this.forget(group);
  }

  #visitGroup(root: Container): void {
    const known = isRestructured(root) ? undefined : this.#special.get(root);
    const special = known ?? findSpecial([], root);
    const inner = groupsIn(root);
    this.#special.set(root, special);
    for (const object of special) this.#note(object);
    for (const group of inner) this.#visitGroup(group);
    if (known && !hasUpdates(root) && inner.every((group) => this.settled.has(group))) this.settled.add(root);
  }

  #note(object: Container): void {
    const { mask, parentRenderLayer } = object;
    if (parentRenderLayer) this.#join(object, parentRenderLayer);
    if (mask instanceof Container) {
      this.usesStencil = true;
      this.masks.add(mask);
      this.#join(object, mask);
    }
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

/** Those with an `onRender` hook, in the order in which a render calls them. */
export function findHooked(root: Container): Container[] {
  return [...hookedIn(root), ...groupsIn(root).flatMap(findHooked)];
}

function findSpecial(out: Container[], object: Container): Container[] {
  const isCustom = object instanceof Mesh || object instanceof DOMContainer || object instanceof RenderContainer;
  if (isCustom || object.mask || object.parentRenderLayer) out.push(object);
  for (const child of object.children) if (!child.isRenderGroup || child.parentRenderLayer) findSpecial(out, child);
  return out;
}

function holds(holder: Container, object: Container | null): boolean {
  while (object && object !== holder) object = object.parent;
  return object === holder;
}
