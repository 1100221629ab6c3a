import { hash, type Pattern, type Rgb } from '../../demo/world/textures.js';

const shaded = ([r, g, b]: Rgb, shade: number): Rgb => [r * shade, g * shade, b * shade];
const square = (size: number, color: Pattern['color']): Pattern => ({ width: size, height: size, color });

/** Smooth noise from 0 to 1 that tiles, with `cells` bumps a side. */
function noise(u: number, v: number, cells: number): number {
  const [x, y] = [Math.floor(u * cells), Math.floor(v * cells)];
  const [right, up] = [u * cells - x, v * cells - y];
  const at = (column: number, row: number): number => hash(7919 * cells + (row % cells) * cells + (column % cells));
  const along = (row: number): number => at(x, row) * (1 - right) + at(x + 1, row) * right;
  return along(y) * (1 - up) + along(y + 1) * up;
}

/** About 1, with detail at every scale down to a texel or two. */
function grain(u: number, v: number): number {
  return 0.55 + 0.3 * (noise(u, v, 8) + noise(u, v, 40) + noise(u, v, 160));
}

export const MASONRY = square(512, (u, v) => {
  const row = Math.floor(v * 8);
  const along = u * 4 + (row % 2) / 2;
  const joint = along % 1 < 0.035 || (v * 8) % 1 < 0.07;
  return shaded(
    [0.74, 0.64, 0.52],
    grain(u, v) * (joint ? 0.45 : 0.75 + 0.3 * hash(4 * row + (Math.floor(along) % 4))),
  );
});

export const TILES = square(512, (u, v) => {
  const joint = (u * 4) % 1 < 0.03 || (v * 4) % 1 < 0.03;
  const dark = (Math.floor(u * 4) + Math.floor(v * 4)) & 1;
  return shaded(dark ? [0.5, 0.36, 0.3] : [0.7, 0.67, 0.6], grain(u, v) * (joint ? 0.4 : 1));
});

/** Pale, to be tinted. */
export const PLAID = square(256, (u, v) => {
  const stripes = Number((u * 6) % 1 < 0.35) + Number((v * 6) % 1 < 0.35);
  return shaded([0.85, 0.85, 0.85], grain(u, v) * (1 - 0.28 * stripes));
});

export const TURF = square(512, (u, v) =>
  shaded(noise(u, v, 12) + 0.5 * noise(u, v, 96) > 0.9 ? [0.5, 0.4, 0.26] : [0.34, 0.5, 0.22], grain(u, v)),
);

/** One lane, which runs along u. */
export const ASPHALT = square(512, (u, v) =>
  shaded(v < 0.05 && u < 0.55 ? [0.8, 0.8, 0.7] : [0.36, 0.36, 0.39], grain(u, v)),
);

// The rest are alpha maps.

export const LEAVES = square(256, (u, v) => {
  const leaf = 0.65 * noise(u, v, 20) + 0.35 * noise(u, v, 48) > 0.3 + 1.3 * ((u - 0.5) ** 2 + (v - 0.5) ** 2);
  return shaded([1, 1, 1], Number(leaf));
});

export const PUFF = square(64, (u, v) => shaded([1, 1, 1], Math.min(2 - 4 * Math.hypot(u - 0.5, v - 0.5), 1)));
