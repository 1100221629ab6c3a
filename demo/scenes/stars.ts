import { PointStreaks } from 'zanzo';
import { slider } from '../app/controls.js';
import { defineScene } from '../app/scene.js';
import { StarField } from '../world/star-field.js';

const STARS = 2500;
const PACE = 60;

export const stars = defineScene({
  caption: 'One instanced draw stretches each star along its path, and dims it so that its light is conserved.',
  controls: { shutter: slider(1, 0, 1, 0.01), size: slider(2, 0.5, 8, 0.1), brightness: slider(1.6, 0.2, 4, 0.1) },
  contrast: { shutter: 0 },
  create(gl, values) {
    const field = new StarField(gl, STARS);
    const streaks = new PointStreaks(gl);
    return {
      draw(frame, sceneTime) {
        const { shutter, size, brightness } = values;
        const time = PACE * sceneTime(frame.time);
        field.recycle(time);
        streaks.setPoints(field.points);
        streaks.set({ shutter, size, color: [brightness, brightness, brightness, 0] });
        field.clear();
        streaks.render({ time, delta: time - PACE * sceneTime(frame.time - frame.delta) }, field.viewProjectionAt);
      },
      status: () => `${STARS} stars`,
    };
  },
});
