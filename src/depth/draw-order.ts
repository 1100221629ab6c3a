import { BOOLEAN, type Check, validate, FUNCTION, refuseAsync } from '../checks.js';
import { ZanzoError } from '../errors.js';
import type { Schema } from '../options.js';
import { Pass } from '../pass.js';
import { DistanceSort } from './distance-sort.js';

export interface DrawOrderSettings {
  /** Draws opaque items twice, first to depth alone, so that no hidden pixel is shaded. Default false. */
  prePass: boolean;
}

/** `depthOnly` is true in the pre-pass, where a cheaper fragment shader will do. */
export type DrawItem<Item> = (item: Item, depthOnly: boolean) => void;

const OWNER = 'DrawOrder';
const SCHEMA: Schema<DrawOrderSettings> = { fields: { prePass: [false, BOOLEAN] } };
const ARRAY: Check = { allowed: 'an array', accepts: Array.isArray };
/** Set in a GL comparison, this bit lets equal depths pass too. */
const OR_EQUAL = 2;

/** Each option is also a property, which can be set between frames. */
export interface DrawOrder extends DrawOrderSettings {}

/** Draws items into the bound framebuffer in the order, and with the depth state, that their kind needs. */
export class DrawOrder extends Pass<DrawOrderSettings, { bytes: number }> {
  readonly #sort = new DistanceSort();
  #drawing = false;

  constructor(gl: WebGL2RenderingContext, options: Partial<DrawOrderSettings> = {}) {
    super(OWNER, gl, SCHEMA, options, { bytes: 0 });
  }

  /** Front to back, with depth tested and written, and no blending. `items` keeps its order. */
  opaque<Item>(items: readonly Item[], distanceOf: (item: Item) => number, draw: DrawItem<Item>): void {
    this.#drawSorted(items, distanceOf, draw, false);
  }

  /** Back to front, with depth tested but not written, blended by the game's own function. Ties keep their order. */
  transparent<Item>(items: readonly Item[], distanceOf: (item: Item) => number, draw: DrawItem<Item>): void {
    this.#drawSorted(items, distanceOf, draw, true);
  }

  #drawSorted<Item>(
    items: readonly Item[],
    distanceOf: (item: Item) => number,
    draw: DrawItem<Item>,
    blends: boolean,
  ): void {
    const { gl, resources, state } = this.context;
    resources.assertAlive();
    validate(OWNER, 'items', items, ARRAY);
    validate(OWNER, 'distanceOf', distanceOf, FUNCTION);
    validate(OWNER, 'draw', draw, FUNCTION);
    if (this.#drawing) throw new ZanzoError('reentered', `${OWNER} was called from its own draw function.`);
    if (gl.isContextLost()) return;
    this.#sort.sort(items, distanceOf, blends ? -1 : 1);

    const prePass = this.prePass && !blends;
    this.#drawing = true;
    try {
      if (prePass) {
        this.#drawAll(items, draw, false, true, () => {
          gl.colorMask(false, false, false, false);
          gl.depthMask(true);
        });
      }
      this.#drawAll(items, draw, blends, false, () => {
        if (prePass) gl.depthFunc(state.depthFunc.value | OR_EQUAL);
        gl.depthMask(!blends && !prePass);
      });
    } finally {
      this.#drawing = false;
    }
  }

  #drawAll<Item>(
    items: readonly Item[],
    draw: DrawItem<Item>,
    blends: boolean,
    depthOnly: boolean,
    setUp: () => void,
  ): void {
    const { gl, state } = this.context;
    const { length } = items;
    const undo = state.change(() => {
      gl.enable(gl.DEPTH_TEST);
      gl[blends ? 'enable' : 'disable'](gl.BLEND);
      setUp();
    });
    try {
      for (let rank = 0; rank < length; rank++) refuseAsync(OWNER, draw(items[this.#sort.indexAt(rank)], depthOnly));
    } finally {
      undo();
    }
  }
}
