import { type mat4, type ReadonlyMat4, vec3 } from 'gl-matrix';
import { type Container, Matrix, Mesh, ParticleContainer, RenderContainer, ViewContainer } from 'pixi.js';
import type { FlatGraph } from '../scene/flat/flat-graph.js';
import { type Angles, type Box, type Instances, Look, Placement, type Point } from '../scene/scene-graph.js';
import { isCulled, isDrawable } from './hooks.js';
import { fromMat4, localOf, toMat4, worldOf } from './matrices.js';
import { ParticleSlots } from './particle-slots.js';
import type { Survey } from './survey.js';

const NO_CHILDREN: readonly Container[] = [];
const world = new Matrix();

const hasParticles = (object: Container): object is ParticleContainer => object instanceof ParticleContainer;

/** Has the engine work the object's matrix out again. */
function touch({ position }: Container): void {
  const { x } = position;
  position.x = NaN;
  position.x = x;
}

/** A PixiJS scene as scene/ sees it. Objects are posed through `localTransform`, which leaves the game's values exact. */
export class PixiGraph implements FlatGraph<Container> {
  readonly #posed = new Set<Container>();
  readonly #particles = new WeakMap<Container, ParticleSlots>();
  readonly #angles = { x: 0, y: 0, z: 0.5, order: 'XYZ' };
  #survey!: Survey;
  #frame = 0;

  beginFrame(survey: Survey): void {
    this.#survey = survey;
    this.#frame++;
  }

  parent(object: Container): Container | null {
    return object.parent;
  }

  children(object: Container): readonly Container[] {
    const { children } = object;
    if (children.length === 0 || object.isCachedAsTexture) return NO_CHILDREN;
    if (object.sortableChildren) object.sortChildren();
    return children;
  }

  placement(object: Container): number {
    // A sprite that serves as a mask is not `renderable`, and its motion shows all the same.
    const shown = object.visible && !isCulled(object) && (object.renderable || this.#survey.masks.has(object));
    return (shown ? 0 : Placement.HIDDEN) | (object.motionBlur === false ? Placement.OPTED_OUT : 0);
  }

  look(object: Container): number {
    return isDrawable(object) || object.isCachedAsTexture ? Look.DRAWN : 0;
  }

  isIndivisible(object: Container): boolean {
    return object.filters?.length > 0 || this.#survey.indivisible.has(object);
  }

  filterReach({ filters, filterArea }: Container): number {
    if (!(filters?.length > 0)) return 0;
    return filterArea ? Infinity : filters.reduce((sum, { padding }) => sum + padding, 1);
  }

  box(out: Box, object: Container): boolean {
    if (hasParticles(object)) {
      const { min, max } = this.#slotsOf(object).box;
      vec3.copy(out.min, min);
      vec3.copy(out.max, max);
      return !object.shader;
    }
    const isCached = object.isCachedAsTexture;
    // A shader or a draw function of the game's own may put its vertices anywhere.
    const isCustom = object instanceof RenderContainer || (object instanceof Mesh && object.shader !== null);
    if (!isCached && (isCustom || !(object instanceof ViewContainer))) return false;
    const { minX, minY, maxX, maxY } = isCached ? object.getLocalBounds() : (object as ViewContainer).bounds;
    vec3.set(out.min, minX, minY, 0);
    vec3.set(out.max, maxX, maxY, 0);
    return true;
  }

  matrix(object: Container, scratch: mat4): ReadonlyMat4 {
    return toMat4(scratch, localOf(object));
  }

  isSettled(object: Container): boolean {
    return this.#survey.settled.has(object);
  }

  hasMatrix(object: Container, m: ReadonlyMat4): boolean {
    const { a, b, c, d, tx, ty } = localOf(object);
    return tx === m[12] && ty === m[13] && a === m[0] && b === m[1] && c === m[4] && d === m[5];
  }

  worldMatrix(object: Container, scratch: mat4): ReadonlyMat4 {
    return toMat4(scratch, worldOf(world, object));
  }

  setMatrix(object: Container, matrix: ReadonlyMat4): void {
    this.#posed.add(object);
    touch(object);
    fromMat4(localOf(object), matrix);
  }

  release(object: Container): boolean {
    if (this.#posed.delete(object)) touch(object);
    return false;
  }

  /** Each render does it. */
  update(): void {}

  pivot({ pivot, origin }: Container): Point | null {
    const x = pivot.x + origin.x;
    const y = pivot.y + origin.y;
    return x === 0 && y === 0 ? null : { x, y, z: 0 };
  }

  angles({ rotation, scale, skew }: Container): Angles | undefined {
    this.#angles.z = rotation;
    return scale.y > 0 && skew.x === 0 && skew.y === 0 ? this.#angles : undefined;
  }

  instances(object: Container): Instances | undefined {
    return hasParticles(object) ? this.#slotsOf(object) : undefined;
  }

  uploadInstances(object: Container): number {
    const slots = this.#particles.get(object)!;
    slots.write();
    return slots.version;
  }

  #slotsOf(container: ParticleContainer): ParticleSlots {
    let slots = this.#particles.get(container);
    if (!slots) this.#particles.set(container, (slots = new ParticleSlots()));
    if (slots.readIn !== this.#frame) slots.read(container);
    slots.readIn = this.#frame;
    return slots;
  }
}
