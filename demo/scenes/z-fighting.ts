import { fightDistance } from 'zanzo';
import { choice, slider } from '../app/controls.js';
import { addPlot } from '../app/plot.js';
import { defineScene } from '../app/scene.js';
import {
  CAMERA_HEIGHT,
  DepthLab,
  predictedSetup,
  type SetupName,
  SETUPS,
  type Trial,
  wrongShare,
} from '../world/depth-lab.js';

/** Reading pixels back stalls, so the plot follows at this interval, in seconds. */
const PLOT_INTERVAL = 0.25;

export const zFighting = defineScene({
  caption: 'Green lies just above red, so red that shows through it is a fault. The camera drifts sideways.',
  shared: { subject: choice('floor', ['floor', 'road']), gapInMicrometres: slider(50, 0, 1000, 1) },
  controls: {
    setup: choice('24-bit', Object.keys(SETUPS) as SetupName[]),
    near: slider(0.1, 0.01, 10, 0.01),
  },
  contrast: { setup: 'withBias, clip-control' },
  create(gl, values, shared) {
    const lab = new DepthLab(gl);
    const plot = addPlot(
      'distance, m',
      [
        { label: '% wrong', stroke: '#ff7b72', points: { show: false } },
        { label: 'predicted to fight', stroke: '#ffd866', fill: '#ffd86622', points: { show: false } },
      ],
      { x: { time: false, distr: 3, range: [10, 1000] }, y: { range: [0, 100] } },
    );
    let plottedAt = -Infinity;
    let status = '';

    function measure(trial: Trial): void {
      const rows = lab.measure(trial);
      const onset = fightDistance({
        ...predictedSetup(trial),
        mode: lab.modeOf(trial),
        gap: trial.gap,
        cameraHeight: CAMERA_HEIGHT,
      });
      const hasOffset = /offset|Bias/.test(trial.setup);
      plot.setData([
        rows.map((row) => row.distance),
        rows.map((row) => (100 * row.wrong) / row.pixels),
        rows.map((row) => (row.distance >= onset && !hasOffset ? 100 : null)),
      ]);
      status = `${(100 * wrongShare(rows)).toFixed(1)}% wrong, mode ${lab.modeOf(trial)}`;
    }

    return {
      reset: () => (plottedAt = -Infinity),
      draw({ time }, sceneTime) {
        const trial = {
          ...values,
          subject: shared.subject,
          gap: shared.gapInMicrometres / 1e6,
          offset: 0.3 * Math.sin(0.5 * sceneTime(time)),
        };
        if (time - plottedAt < PLOT_INTERVAL) return lab.draw(trial);
        plottedAt = time;
        measure(trial);
      },
      status: () => status,
    };
  },
});
