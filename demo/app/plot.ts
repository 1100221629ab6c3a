import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';

const INK = { stroke: '#c8cede', grid: { stroke: '#ffffff1c' }, ticks: { show: false } };

/** A small live plot under the caption. */
export function addPlot(xLabel: string, series: uPlot.Series[], scales: uPlot.Scales): uPlot {
  const width = Math.min(420, innerWidth - 32);
  const axes = [
    { ...INK, label: xLabel, size: 28, labelSize: 18 },
    { ...INK, size: 40 },
  ];
  const options = {
    width,
    height: 150,
    cursor: { show: false },
    legend: { live: false },
    series: [{}, ...series],
    scales,
    axes,
  };
  return new uPlot(options, [[]], document.querySelector<HTMLElement>('#plots')!);
}
