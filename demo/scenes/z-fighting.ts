import { choice, slider } from '../app/controls.js';
import { defineScene } from '../app/scene.js';
import code from '../snippets/z-fighting.ts?raw';
import { DepthLab, predictedSetup, type Row, type SetupName, type Trial, wrongShare } from '../world/depth-lab.js';

/** Reading pixels back stalls, so the plot follows at this interval, in seconds. */
const PLOT_INTERVAL = 0.5;

const DEPTHS = {
  standard: '24-bit',
  'float only': '32F alone',
  'reversed only': 'reversed, 24-bit',
  ReversedZ: 'ReversedZ',
  'ReversedZ, frag-depth': 'ReversedZ, frag-depth',
  withBias: 'withBias, clip-control',
} as const satisfies Record<string, SetupName>;

const FIELD = { subject: 'field', gap: 100 } as const;
const STANDARD = ['Standard depth', { depth: 'standard' }] as const;
const IN_SHADER = 'Reversed Z in the shader';

export const scene = defineScene({
  caption:
    'Green lies just above red, so any red that shows through is z-fighting. Reversed Z tells the two apart much farther out. Markings that lie exactly on a road need a bias.',
  code,
  shared: {
    subject: choice(FIELD.subject, ['field', 'crossings']),
    gap: slider(FIELD.gap, 0, 1000, 1, 'µm'),
  },
  controls: {
    depth: choice('ReversedZ', Object.keys(DEPTHS) as (keyof typeof DEPTHS)[]),
    nearPlane: slider(0.1, 0.01, 10, 0.01, 'm'),
  },
  comparisons: [
    { name: 'Standard and reversed Z', left: STANDARD, right: ['Reversed Z'], shared: FIELD },
    {
      name: IN_SHADER,
      left: STANDARD,
      right: ['Reversed Z, frag-depth', { depth: 'ReversedZ, frag-depth' }],
      shared: FIELD,
    },
    {
      name: 'Without and with bias',
      left: ['No bias'],
      right: ['With bias', { depth: 'withBias' }],
      shared: { subject: 'crossings', gap: 0 },
    },
  ],
  layout: 'wipe',
  plot: {
    title: 'z-fighting by distance',
    xLabel: 'distance, m',
    lines: { 'wrong pixels, %': '#ff7b72' },
    x: { distr: 3, range: [10, 1000] },
    y: { range: [0, 100] },
  },
  createView(gl, values, shared) {
    const lab = new DepthLab(gl);
    let rows: Row[] = [];
    let measuredAt = -Infinity;
    let lacksClipControl = false;

    return {
      draw({ time, sceneTime, interval }) {
        const trial: Trial = {
          setup: DEPTHS[values.depth],
          near: values.nearPlane,
          subject: shared.subject,
          gap: shared.gap / 1e6,
          offset: 0.3 * Math.sin(0.5 * sceneTime(time)),
        };
        lacksClipControl = lab.modeOf(trial) !== predictedSetup(trial).mode;
        if (interval !== null && time - measuredAt < PLOT_INTERVAL) return lab.draw(trial);
        measuredAt = time;
        rows = lab.measure(trial);
      },
      status: () => `${(100 * wrongShare(rows) || 0).toFixed(1)}% of green is lost`,
      // A bias works in every mode, and no depth buffer can part surfaces without a gap.
      limit: () =>
        lacksClipControl && values.depth !== 'withBias' && shared.gap > 0
          ? `This browser lacks EXT_clip_control, so reversed Z falls back to standard depth, which flickers. Choose “${IN_SHADER}”.`
          : undefined,
      measurements: () => [rows.map((row) => row.distance), rows.map((row) => (100 * row.wrong) / row.pixels)],
    };
  },
});
