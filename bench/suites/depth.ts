import { mat4 } from 'gl-matrix';
import * as twgl from 'twgl.js';
import { type DepthMode, DrawOrder, fightDistance, MotionBlur, ReversedZ, WeightedTransparency } from 'zanzo';
import * as lab from '../../demo/world/depth-lab.js';
import { compile } from '../../demo/world/program.js';
import { Renderer } from '../../demo/world/renderer.js';
import { hash } from '../../demo/world/textures.js';
import { WORLDS } from '../../demo/world/worlds.js';
import { floorLoop, FRAME } from '../baselines.js';
import { withContext } from '../context.js';
import { pictureOf } from '../quality.js';
import { atLeast, atMost, table } from '../report.js';
import { nextTask, timeEach } from '../timing.js';

const FLOOR_TARGETS: Partial<Record<lab.SetupName, number>> = { ReversedZ: 0.05, 'ReversedZ, frag-depth': 1 };

export async function depthFights(): Promise<void> {
  await withContext(720, false, async (gl) => {
    const scenes = new lab.DepthLab(gl);
    const columns = ['Set-up'.padEnd(30), 'Floor wrong', 'Road markings kept', 'Floor flicker', 'Road flicker'];
    const row = table(
      'Z-fighting at 720p; flicker is the change in the wrong pixels of each row after a 1 mm step',
      columns,
    );
    for (const setup of Object.keys(lab.SETUPS) as lab.SetupName[]) {
      const [floor, road] = (
        [
          ['floor', 0.00001],
          ['road', 0],
        ] as const
      ).map(([subject, gap]) => {
        const [before, after] = [0, 0.001].map((offset) => scenes.measure({ subject, setup, gap, near: 0.1, offset }));
        const changes = before.map((was, y) => ({ ...was, wrong: Math.abs(was.wrong - (after[y]?.wrong ?? 0)) }));
        return { wrong: 100 * lab.wrongShare(before), flicker: `${(100 * lab.wrongShare(changes)).toFixed(2)}%` };
      });
      const target = FLOOR_TARGETS[setup];
      const kept = 100 - road.wrong;
      row(
        setup,
        target ? atMost(floor.wrong, target, '%') : `${floor.wrong.toFixed(2)}%`,
        setup.startsWith('withBias') ? atLeast(kept, 99.9, '%') : `${kept.toFixed(2)}%`,
        floor.flicker,
        road.flicker,
      );
      await nextTask();
    }

    const onset = table('Where floors start to fight, in metres', [
      'Set-up'.padEnd(16),
      'Gap, mm',
      'Predicted',
      'Measured',
    ]);
    for (const setup of ['24-bit', '24-bit, near 1', 'ReversedZ'] as const) {
      for (const gap of [0.00001, 0.00005, 0.0001, 0.0005]) {
        const trial = { subject: 'floor', setup, gap, near: 0.1, offset: 0 } as const;
        const predicted = fightDistance({ ...lab.predictedSetup(trial), gap, cameraHeight: lab.CAMERA_HEIGHT });
        onset(
          setup,
          1000 * gap,
          predicted.toFixed(0),
          lab.measuredOnset(lab.measureAveraged(scenes, trial)).toFixed(0),
        );
      }
    }
  });
}

/** Screen-filling sheets with a costly shader, in no order. */
const SHEETS = Array.from({ length: 16 }, (_, index) => 2 + 20 * hash(index));

function sheetDrawer(
  gl: WebGL2RenderingContext,
  depth: ReversedZ,
  output: string,
): (range: number, depthOnly?: boolean) => void {
  const vertex = `${depth.glsl.vertex} uniform mat4 projection; uniform float range; invariant gl_Position;
    void main() {
      gl_Position = projection * vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 200.0 - 50.0, -range, 1.0);
      zanzoDepth();
    }`;
  const programs = [24, 0].map((work) =>
    compile(
      gl,
      vertex,
      `${depth.glsl.fragment} ${output} uniform float range;
      void main() {
        zanzoDepth();
        vec3 c = vec3(gl_FragCoord.xy * 0.01, range);
        for (int i = 0; i < ${work}; i++) c = sin(c.yzx + float(i));
        SHOW(vec4(abs(c), 0.2));
      }`,
    ),
  );
  const projection = depth.perspective(mat4.create(), 0.8, 16 / 9, 0.1);
  return (range, depthOnly = false) => {
    gl.useProgram(programs[Number(depthOnly)].program);
    twgl.setUniforms(programs[Number(depthOnly)], { projection, range });
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  };
}

const PLAIN_OUTPUT = 'out vec4 color;\n#define SHOW(value) color = value\n';

export async function depthCost(): Promise<void> {
  await withContext(1080, false, async (gl) => {
    const renderer = new Renderer(gl, WORLDS.cube);
    const depth = new ReversedZ(gl);
    const floor = floorLoop(gl);
    const [plain, reversed] = [null, depth].map((reversedZ) => new MotionBlur(gl, { subframes: 8, reversedZ }));
    const drawWith = (reversedZ: ReversedZ | null, time: number): void => {
      renderer.depth = reversedZ;
      renderer.draw(time);
    };
    const methods = {
      'Straight to the canvas': () => drawWith(null, 0),
      'To a target, then one pass to the canvas': () => floor((time) => drawWith(null, time), 1),
      ReversedZ: () => depth.render(() => drawWith(depth, 0)),
      'MotionBlur, 8': () => plain.render(FRAME, (sub) => drawWith(null, sub.time)),
      'MotionBlur, 8, with reversedZ': () => reversed.render(FRAME, (sub) => drawWith(depth, sub.time)),
    };
    const row = table('The cube at 1080p', ['Method'.padEnd(40), 'ms']);
    for (const [method, ms] of Object.entries(await timeEach(gl, methods))) row(method, ms);
  });

  await withContext(1080, false, async (gl) => {
    const columns = ['Mode'.padEnd(12), 'Back to front', 'Unsorted', 'Front to back', 'With pre-pass', 'Same picture'];
    const row = table('16 costly screen-filling sheets at 1080p, in ms', columns);
    const clear = (): void => gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    const backToFront = [...SHEETS].sort((a, b) => b - a);
    gl.enable(gl.DEPTH_TEST);
    for (const mode of ['standard', 'clip-control', 'frag-depth'] satisfies DepthMode[]) {
      const depth = lab.reversedZIn(gl, mode);
      const drawSheet = sheetDrawer(gl, depth, PLAIN_OUTPUT);
      const [sorted, prePassed] = [false, true].map((prePass) => new DrawOrder(gl, { prePass }));
      const frame = (draw: () => void) => () =>
        depth.render(() => {
          clear();
          draw();
        });
      const methods = {
        worst: frame(() => backToFront.forEach((range) => drawSheet(range))),
        unsorted: frame(() => SHEETS.forEach((range) => drawSheet(range))),
        sorted: frame(() => sorted.opaque(SHEETS, Number, drawSheet)),
        // One distance for all stands for overdraw that sorting cannot remove, as within a mesh.
        prePassed: frame(() => prePassed.opaque(backToFront, () => 0, drawSheet)),
      };
      const [first, ...others] = Object.values(methods).map((method) => pictureOf(gl, method));
      const same = others.every((picture) => picture.every((value, at) => value === first[at]));
      row(depth.mode, ...Object.values(await timeEach(gl, methods, 100)), same ? 'yes' : 'NO');
    }

    const depth = lab.reversedZIn(gl, 'standard');
    const [order, weighted] = [new DrawOrder(gl), new WeightedTransparency(gl)];
    const drawSheet = sheetDrawer(gl, depth, PLAIN_OUTPUT);
    const drawWeighted = sheetDrawer(gl, depth, `${weighted.glsl}\n#define SHOW zanzoTransparent\n`);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    const ms = await timeEach(
      gl,
      {
        sorted() {
          clear();
          order.transparent(SHEETS, Number, drawSheet);
        },
        weighted: () => weighted.render(clear, () => SHEETS.forEach((range) => drawWeighted(range))),
      },
      100,
    );
    table('The same sheets as glass, in ms', ['Sorted', 'WeightedTransparency'])(ms.sorted, ms.weighted);
  });
}
