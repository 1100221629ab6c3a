import { mat4 } from 'gl-matrix';
import * as twgl from 'twgl.js';
import { type DepthMode, type DepthSetup, ReversedZ } from 'zanzo';
import { readCanvas } from './pixels.js';
import { compile } from './program.js';
import { DEGREE } from './worlds.js';

// Z-fighting scenes under every depth set-up, right and wrong. The demo, the tests and the benchmark share them.

/** The right set-ups are a `ReversedZ` mode, with or without `withBias(1)`. The wrong ones have to be made by hand. */
type Setup =
  | { mode: DepthMode; bias?: true; near?: number }
  | { byHand: 'standard' | 'reversed' | 'unclipped'; float?: true; offset?: [factor: number, units: number] };

export const SETUPS = {
  '24-bit': { mode: 'standard' },
  '32F alone': { byHand: 'standard', float: true },
  '24-bit, near 1': { mode: 'standard', near: 1 },
  '24-bit, near 10': { mode: 'standard', near: 10 },
  'reversed, 24-bit': { byHand: 'reversed' },
  'reversed, 32F, no clip control': { byHand: 'unclipped', float: true },
  '24-bit, offset (-1, -1)': { byHand: 'standard', offset: [-1, -1] },
  '24-bit, offset (+2, +50)': { byHand: 'standard', offset: [2, 50] },
  ReversedZ: { mode: 'clip-control' },
  'ReversedZ, frag-depth': { mode: 'frag-depth' },
  'withBias, standard': { mode: 'standard', bias: true },
  'withBias, clip-control': { mode: 'clip-control', bias: true },
  'withBias, frag-depth': { mode: 'frag-depth', bias: true },
} as const satisfies Record<string, Setup>;

export type SetupName = keyof typeof SETUPS;

export interface Trial {
  subject: 'floor' | 'field' | 'road' | 'crossings';
  setup: SetupName;
  /** Metres by which the green surfaces lie above the red one. */
  gap: number;
  near: number;
  /** Metres that the camera is moved sideways. */
  offset: number;
}

/** For each row of the screen that shows green surfaces: its distance, their pixels, and how many of those are lost. */
export interface Row {
  distance: number;
  pixels: number;
  wrong: number;
}

export const CAMERA_HEIGHT = 3;
const FAR = 1000;
const FIELD_OF_VIEW = 12 * DEGREE;
const PITCH = 5 * DEGREE;

/** Left, right, near and far edges. */
type Patch = [number, number, number, number];

const DASHES = Array.from({ length: 150 }, (_, index): Patch => [-0.075, 0.075, -6 * index, -6 * index - 3]);
const STRIPES = Array.from({ length: 20 * 12 }, (_, index): Patch => {
  const [left, near] = [(index % 12) - 5.75, -18 - 16 * Math.floor(index / 12)];
  return [left, left + 0.5, near, near - 8];
});
const FIELD: Patch[] = [[-1000, 1000, -10, -900]];
const SUBJECTS: Record<Trial['subject'], { under: Patch[]; over: Patch[] }> = {
  floor: { under: [[-1000, 1000, 1000, -1000]], over: [[-1000, 1000, 1000, -1000]] },
  field: { under: FIELD, over: FIELD },
  road: { under: [[-6, 6, 0, -900]], over: [[-5.65, -5.5, 0, -900], [5.5, 5.65, 0, -900], ...DASHES] },
  crossings: { under: [[-6, 6, 0, -900]], over: STRIPES },
};

export function reversedZIn(gl: WebGL2RenderingContext, mode: DepthMode): ReversedZ {
  return new ReversedZ(gl, {
    clipControl: mode === 'clip-control',
    fallback: mode === 'frag-depth' ? mode : 'standard',
  });
}

/** The trial as the precision functions take it. */
export function predictedSetup({ setup, near }: Trial): DepthSetup {
  const chosen: Setup = SETUPS[setup];
  if ('mode' in chosen) return { near: chosen.near ?? near, far: FAR, mode: chosen.mode };
  return {
    near,
    far: FAR,
    mode: chosen.byHand === 'reversed' ? 'clip-control' : 'standard',
    format: chosen.float ? 'depth32f' : 'depth24',
  };
}

export function wrongShare(rows: readonly Row[]): number {
  return rows.reduce((sum, row) => sum + row.wrong, 0) / rows.reduce((sum, row) => sum + row.pixels, 0);
}

/**
 * Shrinks a raised surface toward the camera until its corners fall on the same pixels as those below it. The rasteriser
 * then rounds both alike, and only the depth buffer decides, even in SwiftShader.
 */
function alignedWithUnder(matrix: mat4, { gap, offset }: Trial): mat4 {
  const scale = 1 - gap / CAMERA_HEIGHT;
  const aligned = mat4.translate(mat4.create(), matrix, [offset * (1 - scale), 0, 0]);
  return mat4.scale(aligned, aligned, [scale, 1, scale]);
}

export class DepthLab {
  readonly #gl: WebGL2RenderingContext;
  readonly #modes = new Map<DepthMode, { depth: ReversedZ; program: twgl.ProgramInfo }>();
  readonly #buffers = new Map<Patch[], twgl.BufferInfo>();
  readonly #targets = new Map<string, twgl.FramebufferInfo>();

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  /** The mode that the browser really gives for a set-up. */
  modeOf({ setup }: Trial): DepthMode {
    const chosen: Setup = SETUPS[setup];
    return this.#in('mode' in chosen ? chosen.mode : chosen.byHand === 'reversed' ? 'clip-control' : 'standard').depth
      .mode;
  }

  draw(trial: Trial, withUnder = true): void {
    const gl = this.#gl;
    const setup: Setup = SETUPS[trial.setup];
    const { depth, program } = this.#in(this.modeOf(trial));
    const aspect = gl.drawingBufferWidth / gl.drawingBufferHeight;
    const matrix = mat4.create();
    const unclipped = 'byHand' in setup && setup.byHand === 'unclipped';
    if (unclipped) mat4.perspective(matrix, FIELD_OF_VIEW, aspect, FAR, trial.near);
    else depth.perspective(matrix, FIELD_OF_VIEW, aspect, predictedSetup(trial).near, FAR);
    mat4.translate(matrix, mat4.rotateX(matrix, matrix, PITCH), [-trial.offset, -CAMERA_HEIGHT, 0]);

    const { under, over } = SUBJECTS[trial.subject];
    const overMatrix = trial.subject === 'field' ? alignedWithUnder(matrix, trial) : matrix;
    const drawOver = (): void =>
      this.#drawPatches(program, over, { matrix: overMatrix, height: trial.gap, paint: [0.2, 0.8, 0.4, 1] });
    const drawUnder = (): void => {
      gl.clearColor(0.05, 0.06, 0.1, 1);
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      if (withUnder) this.#drawPatches(program, under, { matrix, height: 0, paint: [0.9, 0.2, 0.2, 1] });
    };
    gl.enable(gl.DEPTH_TEST);
    depth.render(({ framebuffer }) => {
      if ('mode' in setup) {
        drawUnder();
        return setup.bias ? depth.withBias(1, drawOver) : drawOver();
      }
      const { width, height } = this.#bindOwnTarget(setup.float ? gl.DEPTH_COMPONENT32F : gl.DEPTH_COMPONENT24);
      if (unclipped) this.#compareBy(gl.GREATER, 0);
      drawUnder();
      gl.enable(gl.POLYGON_OFFSET_FILL);
      gl.polygonOffset(...(setup.offset ?? [0, 0]));
      drawOver();
      gl.disable(gl.POLYGON_OFFSET_FILL);
      if (unclipped) this.#compareBy(gl.LESS, 1);
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer);
      gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    });
  }

  /** Draws the trial, and compares it with the green surfaces alone. */
  measure(trial: Trial): Row[] {
    const gl = this.#gl;
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    const [alone, together] = [false, true].map((withUnder) => {
      this.draw(trial, withUnder);
      return readCanvas(gl);
    });
    return Array.from({ length: height }, (_, y) => {
      const up = ((2 * y + 1) / height - 1) * Math.tan(FIELD_OF_VIEW / 2);
      const row = { distance: CAMERA_HEIGHT / (Math.sin(PITCH) - up * Math.cos(PITCH)), pixels: 0, wrong: 0 };
      for (let green = 4 * y * width + 1; green < 4 * (y + 1) * width; green += 4) {
        if (alone[green] < 128) continue;
        row.pixels++;
        if (together[green] < 128) row.wrong++;
      }
      return row;
    }).filter((row) => row.pixels > 0);
  }

  #compareBy(comparison: GLenum, clearValue: number): void {
    this.#gl.depthFunc(comparison);
    this.#gl.clearDepth(clearValue);
  }

  #in(mode: DepthMode): { depth: ReversedZ; program: twgl.ProgramInfo } {
    if (!this.#modes.has(mode)) {
      const depth = reversedZIn(this.#gl, mode);
      const program = compile(
        this.#gl,
        `${depth.glsl.vertex} in vec2 position; uniform mat4 matrix; uniform float height; out vec2 ground;
        void main() { ground = position; gl_Position = matrix * vec4(position.x, height, position.y, 1.0); zanzoDepth(); }`,
        `${depth.glsl.fragment} uniform vec4 paint; in vec2 ground; out vec4 color;
        void main() {
          zanzoDepth();
          // Tiles give a sense of distance, and fade out before they would alias.
          vec2 tile = floor(ground / vec2(1.0, 4.0));
          color = vec4(paint.rgb * (0.9 + 0.2 * (mod(tile.x + tile.y, 2.0) - 0.5) * exp(ground.y / 120.0)), 1.0);
        }`,
      );
      this.#modes.set(mode, { depth, program });
    }
    return this.#modes.get(mode)!;
  }

  #bindOwnTarget(format: GLenum): twgl.FramebufferInfo {
    const gl = this.#gl;
    const attachments = [{}, { format, samples: 0 }];
    const target = this.#targets.get(`${format}`) ?? twgl.createFramebufferInfo(gl, attachments);
    if (target.width !== gl.drawingBufferWidth || target.height !== gl.drawingBufferHeight) {
      twgl.resizeFramebufferInfo(gl, target, attachments);
    }
    this.#targets.set(`${format}`, target);
    twgl.bindFramebufferInfo(gl, target);
    return target;
  }

  #drawPatches(program: twgl.ProgramInfo, patches: Patch[], uniforms: object): void {
    const gl = this.#gl;
    if (!this.#buffers.has(patches)) {
      const data = patches.flatMap(([l, r, n, f]) => [l, n, r, n, r, f, l, n, r, f, l, f]);
      this.#buffers.set(patches, twgl.createBufferInfoFromArrays(gl, { position: { numComponents: 2, data } }));
    }
    gl.useProgram(program.program);
    twgl.setBuffersAndAttributes(gl, program, this.#buffers.get(patches)!);
    twgl.setUniforms(program, uniforms);
    twgl.drawBufferInfo(gl, this.#buffers.get(patches)!);
  }
}

/** Six sideways places of the camera, as one picture can be lucky. */
export const OFFSETS = [0, 0.001, 0.13, 0.37, -0.71, 1.3];

export function measureAveraged(lab: DepthLab, trial: Omit<Trial, 'offset'>): Row[] {
  return OFFSETS.flatMap((offset) => lab.measure({ ...trial, offset })).sort((a, b) => a.distance - b.distance);
}

/** The distance from which a run of rows has more than 1% of its pixels wrong. */
export function measuredOnset(rows: readonly Row[]): number {
  const run = 3 * OFFSETS.length;
  return (
    rows.find((row, index) => row.wrong > 0 && wrongShare(rows.slice(index, index + run)) > 0.01)?.distance ?? Infinity
  );
}
