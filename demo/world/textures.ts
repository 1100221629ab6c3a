export type Rgb = readonly [number, number, number];

/** Colours from 0 to 1 for a point of the unit square. Computed, so that every machine has the same texels. */
export interface Pattern {
  readonly width: number;
  readonly height: number;
  color(u: number, v: number): Rgb;
}

const scale = ([r, g, b]: Rgb, factor: number): Rgb => [r * factor, g * factor, b * factor];
const blend = (a: Rgb, b: Rgb, t: number): Rgb => [0, 1, 2].map((i) => a[i] + (b[i] - a[i]) * t) as unknown as Rgb;
const step = (distance: number): number => Math.min(Math.max(distance * 200 + 0.5, 0), 1);

/** A repeatable stand-in for a random number from 0 to 1. */
export function hash(seed: number): number {
  const mixed = Math.imul(seed ^ (seed >>> 15) ^ 0x9e3779b9, 0x85ebca6b);
  return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
}

const FACE_COLORS: readonly Rgb[] = [
  [0.95, 0.25, 0.2],
  [1, 0.62, 0.1],
  [0.15, 0.72, 0.45],
  [0.65, 0.35, 0.95],
  [0.12, 0.55, 0.98],
  [0.98, 0.3, 0.6],
];
/** The pips of each face, as cells of a 3×3 grid. */
const PIPS = ['4', '012678', '08', '02468', '048', '0268'];

/** Six faces side by side. */
export const DIE: Pattern = {
  width: 1536,
  height: 256,
  color(u, v) {
    const face = Math.floor(u * 6);
    const x = u * 6 - face - 0.5;
    const y = v - 0.5;
    const checker = (Math.floor(x * 8) + Math.floor(y * 8)) & 1;
    const toPip = Math.min(
      ...[...PIPS[face]].map(Number).map((cell) => {
        return Math.hypot(x - ((cell % 3) - 1) * 0.25, y - (Math.floor(cell / 3) - 1) * 0.25);
      }),
    );
    const body = blend(scale(FACE_COLORS[face], checker ? 1 : 0.8), [1, 1, 1], step(0.085 - toPip));
    return blend(body, [0.06, 0.06, 0.08], step(Math.max(Math.abs(x), Math.abs(y)) - 0.465));
  },
};

/** The same faces in strong contrast, which makes separate copies stand out more. */
export const CHECKED: Pattern = {
  width: 1536,
  height: 256,
  color(u, v) {
    const tint = FACE_COLORS[Math.floor(u * 6)];
    return (Math.floor(u * 48) + Math.floor(v * 8)) & 1 ? blend(tint, [1, 1, 1], 0.6) : scale(tint, 0.35);
  },
};

export const BRICKS: Pattern = {
  width: 512,
  height: 512,
  color(u, v) {
    const row = Math.floor(v * 8);
    const along = u * 4 + (row % 2) / 2;
    const shade = 0.75 + 0.5 * hash(row * 4 + (Math.floor(along) % 4));
    const grain = 0.94 + 0.12 * hash(Math.floor(u * 128) * 128 + Math.floor(v * 128));
    const mortar = along % 1 < 0.04 || (v * 8) % 1 < 0.08;
    return mortar ? [0.09, 0.1, 0.14] : scale([0.2, 0.24, 0.33], shade * grain);
  },
};

export const WHITE: Pattern = { width: 1, height: 1, color: () => [1, 1, 1] };

const texelCache = new Map<Pattern, Uint8ClampedArray>();

export function texelsOf(pattern: Pattern): Uint8ClampedArray {
  const cached = texelCache.get(pattern);
  if (cached) return cached;
  const { width, height } = pattern;
  const texels = new Uint8ClampedArray(width * height * 4);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      texels.set([...scale(pattern.color((x + 0.5) / width, (y + 0.5) / height), 255), 255], (y * width + x) * 4);
    }
  }
  texelCache.set(pattern, texels);
  return texels;
}
