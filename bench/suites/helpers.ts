import { mat4, quat } from 'gl-matrix';
import { bake, DrawOrder, MotionMeter, PoseHistory } from 'zanzo';
import { compile } from '../../demo/world/program.js';
import { Renderer } from '../../demo/world/renderer.js';
import { hash } from '../../demo/world/textures.js';
import { TRIALS } from '../../demo/world/trials.js';
import { plainLoop } from '../baselines.js';
import { withContext } from '../context.js';
import { table } from '../report.js';
import { median, timeEach } from '../timing.js';

export async function helpersCpu(): Promise<void> {
  const columns = ['Objects', 'MotionMeter', 'PoseHistory, record and 8 matrices', 'DrawOrder', 'Array sort'];
  const row = table('CPU time of a frame, in ms', columns);
  await withContext(64, false, async (gl) => {
    const [model, rotation] = [mat4.create(), quat.create()];
    const meter = new MotionMeter((out) => mat4.perspective(out, 1, 16 / 9, 0.1, 100));
    const order = new DrawOrder(gl);
    for (const count of [100, 1000, 10_000]) {
      const objects = Array.from({ length: count }, (_, index) => {
        const position = [8 * hash(index) - 4, 4 * hash(index + count) - 2, -5 - 20 * hash(index + 2 * count)];
        const matrixAt = (out: mat4, time: number): mat4 =>
          mat4.rotateY(out, mat4.fromTranslation(out, position), time);
        return { min: [-1, -1, -1], max: [1, 1, 1], matrixAt, position, history: new PoseHistory({ seconds: 0.25 }) };
      });
      const distanceOf = ({ position }: (typeof objects)[number]): number => -position[2];
      const frame = { time: 0, delta: 1 / 60 };
      const ms = await timeEach(gl, {
        meter: () => meter.measure(frame, objects, [0, 0, 1920, 1080]),
        history() {
          quat.setAxisAngle(rotation, [0, 1, 0], (frame.time += frame.delta));
          for (const { history, position } of objects) history.record(frame.time, { position, rotation });
          for (let step = 0; step < 8; step++) {
            for (const { history } of objects) history.matrixAt(model, frame.time - (step * frame.delta) / 16);
          }
        },
        order: () => order.opaque(objects, distanceOf, () => {}),
        sort: () => [...objects].sort((a, b) => distanceOf(a) - distanceOf(b)),
      });
      row(`${count}`, ms.meter, ms.history, ms.order, ms.sort);
    }
  });
}

/** What the wrappers that follow the GL state add to a game's own calls. */
export async function stateTracking(): Promise<void> {
  const row = table('2,000 draws with 8 changes of state each, in ms', ['Wrappers', 'Calls alone', 'Whole frame']);
  await withContext(64, false, async (gl) => {
    const vertex = 'void main() { gl_Position = vec4(0.0); gl_PointSize = 1.0; }';
    const materials = [0, 1].map(() => ({
      program: compile(gl, vertex, 'out vec4 color; void main() { color = vec4(1.0); }').program,
      texture: gl.createTexture(),
      array: gl.createVertexArray(),
    }));
    const calls: number[] = [];
    const frame = (): void => {
      const start = performance.now();
      for (let index = 0; index < 2000; index++) {
        const { program, texture, array } = materials[index & 1];
        gl.useProgram(program);
        gl.bindVertexArray(array);
        gl.activeTexture(gl.TEXTURE0 + (index & 1));
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.enable(gl.BLEND);
        gl.blendFunc(gl.ONE, index & 1);
        gl.depthMask(index % 3 === 0);
        gl.disable(gl.CULL_FACE);
        gl.drawArrays(gl.POINTS, 0, 1);
      }
      calls.push(performance.now() - start);
    };
    for (const wrapped of [false, true, false, true]) {
      const pass = wrapped ? new DrawOrder(gl) : null;
      calls.length = 0;
      const ms = await timeEach(gl, { frame }, 80);
      row(wrapped ? 'on' : 'off', median(calls), ms.frame);
      pass?.dispose();
    }
  });
}

export async function baking(): Promise<void> {
  const row = table('Baking the wheel from 256 sub-frames, in ms', ['Size'.padEnd(10), 'bake', 'Plain loop']);
  for (const height of [144, 1080]) {
    await withContext(height, false, async (gl) => {
      const { width } = gl.canvas;
      const [game, loop] = [new Renderer(gl, TRIALS.wheel), plainLoop(gl)];
      const options = { width, height: gl.canvas.height, exposure: 1 };
      const ms = await timeEach(gl, {
        bake: () => gl.deleteTexture(bake(gl, options, (sub) => game.draw(sub.time))),
        plain: () => loop((time) => game.draw(time), 256),
      });
      row(`${width}×${options.height}`, ms.bake, ms.plain);
    });
  }
}
