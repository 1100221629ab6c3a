import { PointStreaks } from 'zanzo';
import { slider } from '../app/controls.js';
import { defineScene } from '../app/scene.js';
import code from '../snippets/stars.ts?raw';
import { StarField } from '../world/star-field.js';
import { exposureControl, OFF_AND_ON } from './blur-parts.js';

const STARS = 2500;
/** The field's units of time in a second. */
const PACE = 60;

export const scene = defineScene({
  caption: `One instanced draw stretches each of ${STARS} stars along its path, and dims it so that its light is conserved.`,
  code,
  controls: { exposure: exposureControl(40), size: slider(2, 0.5, 8, 0.1, 'px') },
  comparisons: [OFF_AND_ON],
  layout: 'wipe',
  createView(gl, values) {
    const field = new StarField(gl, STARS);
    const streaks = new PointStreaks(gl, { color: [1.6, 1.6, 1.6, 0] });
    return {
      draw({ time: clock, delta, speed, sceneTime }) {
        const time = sceneTime(clock);
        field.recycle(PACE * time);
        streaks.setPoints({ ...field.points, time, velocities: new Float32Array([0, 0, PACE]) });
        streaks.set({ exposure: (speed * values.exposure) / 1000, size: values.size });
        field.clear();
        streaks.render({ time, delta: speed * delta }, field.viewProjectionAt);
      },
    };
  },
});
