// Draws the docs' plot of quality against time from the table in docs/measurements.md.
import { readFile, writeFile } from 'node:fs/promises';
import { parse, View } from 'vega';
import { compile } from 'vega-lite';

const [, section] = (await readFile('docs/measurements.md', 'utf8')).split('### Quality against time');
const rows = section.split('\n#')[0].matchAll(/^\| (.+?) +\| (\d+) +\| ([\d.]+) +\| ([\d.]+) +\|$/gm);
const values = [...rows].map(([, method, draws, ms, dB]) => ({ method, draws, ms: Number(ms), dB: Number(dB) }));

const { spec } = compile({
  title: 'The swarm at 1080p. Each point is marked with its draws',
  width: 560,
  height: 320,
  data: { values },
  encoding: {
    x: { field: 'ms', type: 'quantitative', scale: { type: 'log', domain: [2, 100] }, title: 'milliseconds' },
    y: { field: 'dB', type: 'quantitative', scale: { zero: false }, title: 'PSNR over the moving pixels, dB' },
    color: { field: 'method', title: null },
  },
  layer: [
    { mark: { type: 'line', point: true } },
    { mark: { type: 'text', dx: -6, dy: -9 }, encoding: { text: { field: 'draws' } } },
  ],
});
await writeFile('docs/quality-against-time.svg', await new View(parse(spec), { renderer: 'none' }).toSVG());
