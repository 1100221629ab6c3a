import { type Check, validate, either, OBJECT, oneOf, POSITIVE } from '../checks.js';
import { type Schema, withOptions } from '../options.js';
import { DEPTH_MODES, type DepthMode } from './mode.js';

/** A perspective camera and its depth buffer. Lengths are in the game's own unit. */
export interface DepthSetup {
  near: number;
  /** Default `Infinity`. */
  far?: number;
  /** Default `'standard'`. */
  mode?: DepthMode;
  /** Default: what `ReversedZ` uses in that mode, 32-bit floats when reversed and 24 bits when not. */
  format?: 'depth16' | 'depth24' | 'depth32f';
}

/** Two level floors, `gap` apart, under a camera. */
export interface Floors {
  gap: number;
  cameraHeight: number;
}

export interface DepthAdvice {
  /** The first of these that keeps the floors apart as far as they are seen. */
  cure: 'none' | 'reversed-z' | 'bias';
  /** Where they start to fight as things are. */
  fightDistance: number;
  /** The near plane, and the gap, that would each be enough with the same buffer. */
  near: number;
  gap: number;
  message: string;
}

/** Each surface is rounded by up to half a step, and its transform is rounded too. */
const SAFE_STEPS = 2;

const SETUP: Schema<Required<DepthSetup>>['fields'] = {
  near: [NaN, POSITIVE],
  far: [Infinity, either(POSITIVE, oneOf(Infinity))],
  mode: ['standard', oneOf(...DEPTH_MODES)],
  format: ['depth24', oneOf('depth16', 'depth24', 'depth32f')],
};

/** Checks a request, in which `lengths` must be given besides the set-up. */
function read<Request extends DepthSetup>(
  owner: string,
  request: Request,
  lengths: Record<string, Check>,
): Required<Request> {
  validate(owner, 'the argument', request, OBJECT);
  const fields = {
    ...SETUP,
    ...Object.fromEntries(Object.entries(lengths).map(([name, check]) => [name, [NaN, check]])),
  };
  const values = withOptions(owner, { fields }, request) as Required<Request>;
  for (const [name, check] of Object.entries({ near: POSITIVE, ...lengths })) {
    validate(owner, name, request[name as keyof Request], check);
  }
  const { near, far, mode } = values as Required<DepthSetup>;
  validate(owner, 'far', far, { allowed: `beyond near, ${near}`, accepts: () => far > near });
  return { ...values, format: request.format ?? (mode === 'standard' ? 'depth24' : 'depth32f') };
}

const FLOORS: Record<string, Check> = { gap: either(POSITIVE, oneOf(0)), cameraHeight: POSITIVE };

function stepAt(distance: number, { near, far, mode, format }: Required<DepthSetup>): number {
  const scale = near / (1 - near / far);
  const reversedDepth = scale * (1 / distance - 1 / far);
  const stored = mode === 'standard' ? 1 - reversedDepth : reversedDepth;
  const floatSpacing = 2 ** (Math.ceil(Math.log2(stored)) - 24);
  // Standard depth passes through a clip z near 1 or -1, which is no finer than 24 bits whatever stores it.
  const spacing =
    format === 'depth16' ? 2 ** -16 : format === 'depth24' || mode === 'standard' ? 2 ** -24 : floatSpacing;
  // Likewise a float near the far plane, which is the difference of two larger ones.
  return (Math.max(spacing, (near / distance) * 2 ** -24) * distance ** 2) / scale;
}

/** How far apart two neighbouring values of the depth buffer lie, at `distance` from the camera. */
export function depthStep(request: DepthSetup & { distance: number }): number {
  const setup = read('depthStep', request, { distance: POSITIVE });
  const { distance, near, far } = setup;
  validate('depthStep', 'distance', distance, {
    allowed: `from ${near} to ${far}`,
    accepts: () => distance >= near && distance <= far,
  });
  return stepAt(distance, setup);
}

/**
 * The smallest gap that keeps two parallel surfaces apart at `distance`. They face the camera, unless `cameraHeight`
 * says that they are floors, which the line of sight crosses at a slant.
 */
export function safeGap({
  cameraHeight,
  ...request
}: DepthSetup & { distance: number; cameraHeight?: number }): number {
  if (cameraHeight !== undefined) validate('safeGap', 'cameraHeight', cameraHeight, POSITIVE);
  return SAFE_STEPS * depthStep(request) * Math.min((cameraHeight ?? Infinity) / request.distance, 1);
}

function onset(setup: Required<DepthSetup & Floors>): number {
  const { near, far, gap, cameraHeight, format, mode } = setup;
  // Along the line of sight, the floors are this share of the distance apart.
  const share = gap / cameraHeight;
  if (format === 'depth32f' && mode !== 'standard') return share > 2 ** -23 ? Infinity : near;
  const distance = Math.max(share / (stepAt(near, setup) / near ** 2), near);
  return distance < far ? distance : Infinity;
}

/** The distance from which two floors are less than a step apart, or `Infinity` if that is beyond the far plane. */
export function fightDistance(request: DepthSetup & Floors): number {
  return onset(read('fightDistance', request, FLOORS));
}

/** What to do about two floors that must look right up to `viewDistance`. */
export function depthAdvice(request: DepthSetup & Floors & { viewDistance: number }): DepthAdvice {
  const setup = read('depthAdvice', request, { ...FLOORS, viewDistance: POSITIVE });
  const viewDistance = Math.min(setup.viewDistance, setup.far);
  const distance = onset(setup);
  const gap = (SAFE_STEPS * stepAt(viewDistance, setup) * setup.cameraHeight) / viewDistance;
  const reversedHolds = onset({ ...setup, mode: 'clip-control', format: 'depth32f' }) === Infinity;
  const cure = distance >= viewDistance ? 'none' : reversedHolds ? 'reversed-z' : 'bias';
  const near = cure === 'bias' ? Infinity : Math.max((setup.near * gap) / setup.gap, setup.near);

  const short = (value: number): number => Number(value.toPrecision(2));
  const fights = `The floors fight from ${short(distance)} on.`;
  const message = {
    none: `The floors stay apart up to ${short(viewDistance)}.`,
    'reversed-z': `${fights} Use ReversedZ, or move near out to ${short(near)}, or widen the gap to ${short(gap)}.`,
    bias: `${fights} No depth buffer can part them: draw the upper one in withBias(1), or widen the gap to ${short(gap)}.`,
  }[cure];
  return { cure, fightDistance: distance, near, gap, message };
}
