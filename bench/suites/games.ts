import type { MotionBlurPassOptions } from 'zanzo/three';
import { SETUPS, withNode, withZanzo } from '../games/hosts.js';
import { measure, type Measurement, planOf, type Result } from '../games/measure.js';
import { chosen, QUERY } from '../query.js';
import { atLeast, atMost, type Row, table } from '../report.js';
import { SHOTS, TARGET_SHOTS } from '../shots/index.js';
import type { Shot } from '../shots/shot.js';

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

/** The most of the node's added time that the defaults may take: as a geometric mean in each set-up, and in any cell. */
const MOST_MEAN_SHARE: Record<string, number> = { canvas: 0.6, composer: 0.6, canvasMsaa: 0.45, composerMsaa: 0.65 };
const MOST_SHARE = 0.95;
/** The dB by which the defaults must beat the node: in the mean, and on every shot. */
const [LEAST_MEAN_LEAD, LEAST_LEAD] = [2.2, -0.1];

/** How the defaults did against the node in one cell. */
interface Standing {
  share: number;
  lead: number;
}

function optionsToTry(firstSetup: boolean): MotionBlurPassOptions[] {
  const asked = JSON.parse(QUERY.get('options') ?? 'null') as MotionBlurPassOptions[] | null;
  // A budget is slow to time, and one set-up shows what it buys.
  return [{}, ...(asked ?? (firstSetup ? [{ budget: 14 }] : []))];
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

function addResult(row: Row, setup: string, name: string, result: Result, node?: Result): void {
  const { ms, noise, psnr, stats } = result;
  row(
    setup,
    name,
    `${ms.toFixed(2)} ± ${noise.toFixed(2)}`,
    psnr,
    node ? atMost(ms / node.ms) : '',
    node ? atLeast(psnr - node.psnr, undefined, '') : '',
    stats ? planOf(stats) : '',
    stats ? (stats.bytes / 1e6).toFixed(0) : '',
    doubtsAbout(result),
  );
}

async function measureNode(row: Row, make: () => Shot, msaa: boolean): Promise<Result> {
  let node!: Result;
  await withNode(make(), msaa, async (host, blur) => {
    const { sharp, results } = await measure(host, [blur]);
    const setup = msaa ? 'node, MSAA' : 'node';
    addSharp(row, setup, sharp);
    addResult(row, setup, 'motionBlur', (node = results[0]));
  });
  return node;
}

function summarise(standings: ReadonlyMap<string, Standing[]>): void {
  const columns = ['Set-up'.padEnd(12), 'Shots', 'Time ÷ node, geometric mean', 'Worst shot'.padEnd(22)];
  const row = table('The defaults against their targets', [...columns, 'Mean dB over node   ', 'Least']);
  for (const [setup, cells] of standings) {
    if (cells.length === 0) continue;
    const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;
    const [shares, leads] = [cells.map(({ share }) => share), cells.map(({ lead }) => lead)];
    row(
      setup,
      `${cells.length}`,
      atMost(Math.exp(mean(shares.map(Math.log))), MOST_MEAN_SHARE[setup]),
      atMost(Math.max(...shares), MOST_SHARE),
      atLeast(mean(leads), LEAST_MEAN_LEAD, ''),
      atLeast(Math.min(...leads), LEAST_LEAD, ''),
    );
  }
}

/**
 * What blur adds to a game's frame, and how near it comes to the exact picture, beside three's `motionBlur` node.
 * Takes `shots=a,b`, `setups=a,b`, `peer=0` to skip the node, and `options=[{"subframes":2}]` for more rows, which must
 * leave the exposure as it is.
 */
export async function games(): Promise<void> {
  const setups = chosen('setups', SETUPS);
  const standings = new Map(setups.map(([name]) => [name, [] as Standing[]]));
  for (const [name, make] of chosen('shots', SHOTS)) {
    const row = table(`Games at 1080p: ${name}`, COLUMNS);
    const nodes = new Map<boolean, Result>();
    for (const [setupName, setup] of setups) {
      const { msaa } = setup;
      if (QUERY.get('peer') !== '0' && !nodes.has(msaa)) nodes.set(msaa, await measureNode(row, make, msaa));
      await withZanzo(make(), setup, async (host, blurWith) => {
        const options = optionsToTry(setup === setups[0][1]);
        const { sharp, results } = await measure(host, options.map(blurWith));
        const node = nodes.get(msaa);
        addSharp(row, setupName, sharp);
        results.forEach((result, index) =>
          addResult(row, setupName, index ? JSON.stringify(options[index]) : 'defaults', result, node),
        );
        const [{ ms, psnr }] = results;
        if (node && name in TARGET_SHOTS)
          standings.get(setupName)!.push({ share: ms / node.ms, lead: psnr - node.psnr });
      });
    }
  }
  summarise(standings);
}
