import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { find } from './dom.js';

export interface PlotSpec {
  /** What is measured. */
  readonly title: string;
  readonly xLabel: string;
  /** Each line's colour, by its label. */
  readonly lines: Readonly<Record<string, string>>;
  readonly x?: uPlot.Scale;
  readonly y: uPlot.Scale;
}

const INK = { stroke: '#c8cede', grid: { stroke: '#ffffff1c' }, ticks: { show: false } };
const HEIGHT = 130;

/** A small live plot beside the picture. Its class shows and hides it with its side. */
export class Plot {
  readonly #title: string;
  readonly #plot: uPlot;

  constructor(side: string, { title, xLabel, lines, x, y }: PlotSpec) {
    const container = find('#plots');
    const series = Object.entries(lines).map(([label, stroke]) => ({ label, stroke, points: { show: false } }));
    const options: uPlot.Options = {
      title,
      class: side,
      width: container.clientWidth,
      height: HEIGHT,
      cursor: { show: false },
      legend: { live: false },
      series: [{}, ...series],
      scales: { x: { time: false, ...x }, y },
      axes: [
        { ...INK, label: xLabel, size: 22, labelSize: 18 },
        { ...INK, size: 40, space: 20 },
      ],
    };
    this.#title = title;
    this.#plot = new uPlot(options, [[]], container);
    new ResizeObserver(() => this.#plot.setSize({ width: container.clientWidth, height: HEIGHT })).observe(container);
  }

  show(label: string, data: uPlot.AlignedData): void {
    const plot = this.#plot;
    plot.root.querySelector('.u-title')!.textContent = `${label}: ${this.#title}`;
    plot.setData(data);
  }
}
