import { Color, Container, Graphics, Matrix, Sprite } from 'pixi.js';
import { isStencilMask } from './hooks.js';
import { localOf } from './matrices.js';

type Part = Sprite | Graphics;

const color = new Color();

/** Whether it or a descendant is of a kind that can be copied. */
export const hasParts = (object: Container): boolean =>
  object instanceof Sprite || object instanceof Graphics || object.children.some(hasParts);

/** Looks as the sprites and graphics of an object did when it last copied them, in the space of the object's parent. */
export class LookAlike extends Container {
  readonly #copies = new Map<Part, Part>();
  #count = 0;

  /** `lasts` says that it is kept while the object changes, so that it cannot share a drawing with it. */
  constructor(readonly lasts: boolean) {
    super();
  }

  copy(object: Container): this {
    this.#count = 0;
    this.#visit(object, Matrix.IDENTITY, 1, 0xffffff);
    for (const [part, copy] of this.#copies) {
      if (this.children.indexOf(copy, this.#count) < 0) continue;
      this.#copies.delete(part);
      copy.destroy();
    }
    return this;
  }

  override destroy(): void {
    super.destroy({ children: true, context: this.lasts });
  }

  #visit(object: Container, outer: Matrix, alpha: number, tint: number): void {
    if (!object.visible || !object.renderable || isStencilMask(object)) return;
    const matrix = outer.clone().append(localOf(object));
    alpha *= object.alpha;
    tint = color.setValue(tint).multiply(object.tint).toNumber();
    if (object instanceof Sprite || object instanceof Graphics) {
      const copy = this.#copyOf(object);
      copy.setFromMatrix(matrix);
      Object.assign(copy, { alpha, tint, roundPixels: object.roundPixels });
      if (this.children[this.#count++] !== copy) this.addChildAt(copy, this.#count - 1);
    }
    if (object.sortableChildren) object.sortChildren();
    for (const child of object.children) this.#visit(child, matrix, alpha, tint);
  }

  #copyOf(part: Part): Part {
    const copy = this.#copies.get(part) ?? (part instanceof Sprite ? new Sprite() : new Graphics(part.context));
    this.#copies.set(part, copy);
    if (part instanceof Sprite) return Object.assign(copy, { texture: part.texture, anchor: part.anchor });
    return Object.assign(copy, { context: this.lasts ? part.context.clone() : part.context });
  }
}
