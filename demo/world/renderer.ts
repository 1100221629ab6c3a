import { mat4 } from 'gl-matrix';
import * as twgl from 'twgl.js';
import { applyJitter, motionChunks, type ReversedZ, type Subframe } from 'zanzo';
import litFragment from './lit.frag?raw';
import litVertex from './lit.vert?raw';
import type { Vertices } from './meshes.js';
import { compile } from './program.js';
import { type Pattern, texelsOf } from './textures.js';
import type { Actor, World } from './world.js';
import { DEGREE } from './worlds.js';

const FIELD_OF_VIEW = 46 * DEGREE;

/** An ordinary forward renderer: the "game" that the passes wrap. */
export class Renderer {
  depth: ReversedZ | null = null;
  readonly #gl: WebGL2RenderingContext;
  readonly #world: World;
  readonly #programs: twgl.ProgramInfo[] = [];
  readonly #meshes = new Map<Vertices, twgl.VertexArrayInfo>();
  readonly #textures = new Map<Pattern, WebGLTexture>();
  readonly #view = mat4.create();
  readonly #model = mat4.create();

  constructor(gl: WebGL2RenderingContext, world: World) {
    this.#gl = gl;
    this.#world = world;
    for (const { mesh, pattern } of [...world.scenery, ...world.movers]) {
      if (!this.#meshes.has(mesh)) {
        this.#meshes.set(
          mesh,
          twgl.createVertexArrayInfo(gl, this.#programWith(false), twgl.createBufferInfoFromArrays(gl, mesh)),
        );
      }
      if (!this.#textures.has(pattern)) {
        const { width, height } = pattern;
        const src = new Uint8Array(texelsOf(pattern).buffer);
        this.#textures.set(pattern, twgl.createTexture(gl, { src, width, height, min: gl.LINEAR_MIPMAP_LINEAR }));
      }
    }
  }

  /** The whole frame, its clear included. Given a sub-frame, it applies the jitter. */
  draw(time: number, jittered?: Subframe): void {
    this.clear();
    this.drawActors(this.#world.movers, time, jittered);
    this.drawActors(this.#world.scenery, time, jittered);
  }

  /** A still layer, for a camera at rest. */
  readonly drawScenery = (): void => {
    this.clear();
    this.drawActors(this.#world.scenery, 0);
  };

  clear(): void {
    this.#gl.clearColor(0, 0, 0, 1);
    this.#gl.clear(this.#gl.COLOR_BUFFER_BIT | this.#gl.DEPTH_BUFFER_BIT);
  }

  /** The whole frame, with motion data for the movers. */
  drawWithMotion(sub: Subframe, sceneTime = (time: number): number => time): void {
    const time = sceneTime(sub.time);
    this.clear();
    sub.withMotion(() => this.#drawWith(this.#world.movers, time, [sceneTime(sub.before), sceneTime(sub.after)]));
    this.drawActors(this.#world.scenery, time);
  }

  drawActors(actors: readonly Actor[], time: number, jittered?: Subframe): void {
    this.#drawWith(actors, time, null, jittered);
  }

  #drawWith(actors: readonly Actor[], time: number, ends: readonly number[] | null, jittered?: Subframe): void {
    const gl = this.#gl;
    const program = this.#programWith(ends !== null);
    const viewProjection = this.viewProjectionAt(mat4.create(), time);
    const cameraAtEnds = ends?.map((end) => this.viewProjectionAt(mat4.create(), end));
    if (jittered) applyJitter(viewProjection, viewProjection, jittered);
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.CULL_FACE);
    gl.useProgram(program.program);
    twgl.setUniforms(program, { viewProjection });
    for (const actor of actors) {
      const mesh = this.#meshes.get(actor.mesh)!;
      const model = this.#model;
      ends?.forEach((end, index) => {
        actor.pose(model, end);
        twgl.setUniforms(program, { [index ? 'after' : 'before']: mat4.multiply(model, cameraAtEnds![index], model) });
      });
      actor.pose(model, time);
      gl.bindVertexArray(mesh.vertexArrayObject!);
      twgl.setUniforms(program, {
        model,
        pattern: this.#textures.get(actor.pattern),
        tint: actor.tint ?? [1, 1, 1],
        repeat: actor.repeat ?? [1, 1],
      });
      twgl.drawBufferInfo(gl, mesh);
    }
    gl.bindVertexArray(null);
  }

  #programWith(motion: boolean): twgl.ProgramInfo {
    const defines = `#define LIGHTS ${this.#world.lights ?? 0}\n#define MOTION ${Number(motion)}\n`;
    const chunks = motion ? motionChunks : { vertex: '', fragment: '' };
    return (this.#programs[Number(motion)] ??= compile(
      this.#gl,
      defines + chunks.vertex + litVertex,
      defines + chunks.fragment + litFragment,
    ));
  }

  viewProjectionAt(out: mat4, time: number): mat4 {
    const aspect = this.#gl.drawingBufferWidth / this.#gl.drawingBufferHeight;
    // On an upright phone the angle applies to the width, so that the subject still fits.
    const fovY = 2 * Math.atan(Math.tan(FIELD_OF_VIEW / 2) / Math.min(aspect, 1));
    this.#world.camera(this.#view, time);
    return mat4.multiply(out, (this.depth ?? mat4).perspective(out, fovY, aspect, 0.1, 100), this.#view);
  }
}
