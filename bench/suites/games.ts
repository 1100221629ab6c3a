import type { MotionBlurPassOptions } from 'zanzo/three';
import { SETUPS, withNode, withZanzo } from '../games/hosts.js';
import { measure, type Measurement, planOf, type Result } from '../games/measure.js';
import { chosen, QUERY } from '../query.js';
import { atLeast, atMost, type Row, table } from '../report.js';
import { type ShotEntry, SHOTS } from '../shots/index.js';
import { CHEAPEST } from '../three-frames.js';

const COLUMNS = [
  'Set-up'.padEnd(12),
  'Method'.padEnd(24),
  'Added ms'.padEnd(14),
  'dB   ',
  'Time ÷ node'.padEnd(22),
  'dB over node'.padEnd(20),
  'Draws'.padEnd(28),
  'MB ',
  'Notes',
];

interface Entrant {
  name: string;
  options: MotionBlurPassOptions;
  /** The most of the node's added time, and the fewest dB over the node. */
  share?: number;
  lead?: number;
}

function entrantsFor({ lead, maySpend }: ShotEntry, firstSetup: boolean): Entrant[] {
  const asked = JSON.parse(QUERY.get('options') ?? 'null') as MotionBlurPassOptions[] | null;
  // A larger budget is slow to time, and one set-up shows what it buys.
  const others = asked ?? (firstSetup ? [{ budget: 14 }] : []);
  return [
    { name: 'cheapest', options: CHEAPEST, share: 0.5, lead: 0 },
    { name: 'defaults', options: {}, share: maySpend ? undefined : 1, lead },
    ...others.map((options) => ({ name: JSON.stringify(options), options })),
  ];
}

function addSharp(row: Row, setup: string, { ms, psnr, movingShare }: Measurement['sharp']): void {
  const note = `a frame takes ${ms.toFixed(2)} ms; ${Math.round(100 * movingShare)}% of pixels move`;
  row(setup, 'no blur', '', psnr, '', '', '', '', note);
}

/** Anything by which the timed frames were not like the scored one. */
function doubtsAbout({ stats, timedPlans, stillBlurred }: Result): string {
  const others = [...timedPlans].filter(([plan]) => stats && plan !== planOf(stats)).sort((a, b) => b[1] - a[1]);
  const frames = others.reduce((sum, [, count]) => sum + count, 0);
  const doubts = [!stillBlurred && 'NOT BLURRED', frames && `${frames} timed frames differ, mostly ${others[0][0]}`];
  return doubts.filter(Boolean).join('; ');
}

function addResult(row: Row, setup: string, entrant: Omit<Entrant, 'options'>, result: Result, node?: Result): void {
  const { ms, noise, psnr, stats } = result;
  row(
    setup,
    entrant.name,
    `${ms.toFixed(2)} ± ${noise.toFixed(2)}`,
    psnr,
    node ? atMost(ms / node.ms, entrant.share) : '',
    node ? atLeast(psnr - node.psnr, entrant.lead, '') : '',
    stats ? planOf(stats) : '',
    stats ? (stats.bytes / 1e6).toFixed(0) : '',
    doubtsAbout(result),
  );
}

async function measureNode(row: Row, { make }: ShotEntry, msaa: boolean): Promise<Result> {
  let node!: Result;
  await withNode(make(), msaa, async (host, blur) => {
    const { sharp, results } = await measure(host, [blur]);
    const setup = msaa ? 'node, MSAA' : 'node';
    addSharp(row, setup, sharp);
    addResult(row, setup, { name: 'motionBlur' }, (node = results[0]));
  });
  return node;
}

/**
 * What blur adds to a game's frame, and how near it comes to the exact picture, beside three's `motionBlur` node.
 * Takes `shots=a,b`, `setups=a,b`, `peer=0` to skip the node, and `options=[{"subframes":2}]` for more rows, which must
 * leave the exposure as it is.
 */
export async function games(): Promise<void> {
  const setups = chosen('setups', SETUPS);
  for (const [name, shot] of chosen('shots', SHOTS)) {
    const row = table(`Games at 1080p: ${name}${shot.heldOut ? ' (held out of tuning)' : ''}`, COLUMNS);
    const nodes = new Map<boolean, Result>();
    for (const [setupName, setup] of setups) {
      const { msaa } = setup;
      if (QUERY.get('peer') !== '0' && !nodes.has(msaa)) nodes.set(msaa, await measureNode(row, shot, msaa));
      await withZanzo(shot.make(), setup, async (host, blurWith) => {
        const entrants = entrantsFor(shot, setup === setups[0][1]);
        const methods = entrants.map(({ options }) => blurWith(options));
        const { sharp, results } = await measure(host, methods);
        addSharp(row, setupName, sharp);
        results.forEach((result, index) => addResult(row, setupName, entrants[index], result, nodes.get(msaa)));
      });
    }
  }
}
