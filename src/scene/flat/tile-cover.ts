/** In window pixels. */
export interface Edges {
  left: number;
  bottom: number;
  right: number;
  top: number;
}

/** Pixels. Smaller tiles fit movers more tightly, and take longer to mark. */
const TILE = 16;

/** The tiles of the window that some boxes cover. */
export class TileCover {
  /** How many are covered. */
  count = 0;
  #tiles = new Uint8Array(0);
  #rectangles = [new Float32Array(0), new Float32Array(0)];
  #width = 0;
  #height = 0;
  #columns = 0;
  #rows = 0;

  get share(): number {
    return this.count / this.#tiles.length;
  }

  clear(width: number, height: number): void {
    this.count = 0;
    if (width === this.#width && height === this.#height) return void this.#tiles.fill(0);
    this.#width = width;
    this.#height = height;
    this.#columns = Math.ceil(width / TILE);
    this.#rows = Math.ceil(height / TILE);
    this.#tiles = new Uint8Array(this.#columns * this.#rows);
    this.#rectangles = this.#rectangles.map(() => new Float32Array(2 * (this.#columns + 1) * this.#rows));
  }

  isInView({ left, bottom, right, top }: Edges): boolean {
    return right > 0 && top > 0 && left < this.#width && bottom < this.#height;
  }

  add(edges: Edges): void {
    this.#scan(edges, true);
  }

  touches(edges: Edges): boolean {
    return this.#scan(edges, false);
  }

  /** Left, bottom, right and top of each run of tiles in a row that are covered, or that are not, in clip space. */
  rectangles(covered: boolean): Float32Array {
    const wanted = Number(covered);
    const out = this.#rectangles[wanted];
    const across = (2 * TILE) / this.#width;
    const up = (2 * TILE) / this.#height;
    let length = 0;
    for (let row = 0, at = 0; row < this.#rows; row++) {
      for (let column = 0; column < this.#columns; column++, at++) {
        if (this.#tiles[at] !== wanted) continue;
        if (column === 0 || this.#tiles[at - 1] !== wanted) {
          out[length] = column * across - 1;
          out[length + 1] = row * up - 1;
          out[length + 3] = (row + 1) * up - 1;
          length += 4;
        }
        out[length - 2] = (column + 1) * across - 1;
      }
    }
    return out.subarray(0, length);
  }

  #scan({ left, bottom, right, top }: Edges, marks: boolean): boolean {
    const tiles = this.#tiles;
    const first = Math.max(Math.floor(left / TILE), 0);
    const last = Math.min(Math.floor(right / TILE), this.#columns - 1);
    const lastRow = Math.min(Math.floor(top / TILE), this.#rows - 1);
    for (let row = Math.max(Math.floor(bottom / TILE), 0); row <= lastRow; row++) {
      for (let at = row * this.#columns + first; at <= row * this.#columns + last; at++) {
        if (!marks && tiles[at]) return true;
        if (!marks || tiles[at]) continue;
        tiles[at] = 1;
        this.count++;
      }
    }
    return false;
  }
}
