import type { OutputTarget } from '../../gl/output/output-target.js';

/** The square tiles of one size that cover the output, and those of them that cover its region. */
export class TileGrid {
  width = 0;
  height = 0;
  /** The first column and row of the region, and how many it has of each. */
  readonly region = new Float32Array(4);

  fit({ width, height, region: { left, bottom, right, top } }: OutputTarget, tileSize: number): this {
    const { region } = this;
    this.width = Math.ceil(width / tileSize);
    this.height = Math.ceil(height / tileSize);
    region[0] = Math.floor(left / tileSize);
    region[1] = Math.floor(bottom / tileSize);
    region[2] = Math.ceil(right / tileSize) - region[0];
    region[3] = Math.ceil(top / tileSize) - region[1];
    return this;
  }
}
