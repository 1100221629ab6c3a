import addStreaks from '../../glsl/add-streaks.frag?raw';
import light from '../../glsl/lib/light.glsl?raw';
import streakFragment from '../../glsl/streak.frag?raw';
import streakVertex from '../../glsl/streak.vert?raw';
import { between, validate, either, FINITE, FUNCTION, numbers, OBJECT, TEXTURE } from '../checks.js';
import { copyOutput } from '../gl/copy.js';
import { ColorProgram } from '../gl/color-program.js';
import { reversedContexts } from '../gl/state/depth-scope.js';
import type { DrawScene } from '../gl/offscreen/offscreen-scene.js';
import { ENCODING_FIELDS, type EncodingSettings } from '../gl/output/encoding.js';
import { Instances } from '../gl/instances.js';
import { blendOver } from '../gl/state/draw-state.js';
import { BUFFER_FIELDS, type BufferSettings } from '../gl/offscreen/settings.js';
import { REVERSED_Z_FIELD, type ReversedZSetting } from '../depth/setting.js';
import type { Floats, Texture } from '../gl/program.js';
import { SingleScene } from '../gl/offscreen/single-scene.js';
import { RenderTarget } from '../gl/render-target.js';
import { type MatrixAt, newOutMatrix, readMatrix } from '../scene/matrix-at.js';
import type { Schema } from '../options.js';
import { Pass } from '../pass.js';
import { checkFrame, type Frame, FrameClock } from '../time/frame-clock.js';
import { EXPOSURE_SCHEMA, exposureFor, type ExposureSettings } from '../time/settings.js';
import { openingOffset } from '../time/sample-times.js';

export interface PointStreaksSettings extends ExposureSettings, EncodingSettings, BufferSettings, ReversedZSetting {
  /** A point's width in pixels at half brightness, times its entry in `sizes`. Default 2. */
  size: number;
  /** A point's peak, times its entry in `colors`. Alpha is how much it hides. Default `[1, 1, 1, 0]`, pure light. */
  color: readonly [red: number, green: number, blue: number, alpha: number];
}

export type PointStreaksOptions = Partial<PointStreaksSettings>;

export interface Points {
  /** x, y, z for each point. */
  positions: Float32Array;
  /** x, y, z a second, for each point or once for all. Default none. */
  velocities?: Float32Array;
  /** Red, green, blue and alpha for each point. */
  colors?: Float32Array;
  sizes?: Float32Array;
  /** The time at which the points are at `positions`. Left out, that is each frame's time. */
  time?: number;
}

const OWNER = 'PointStreaks';
const SCHEMA: Schema<PointStreaksSettings> = {
  fields: {
    ...EXPOSURE_SCHEMA.fields,
    size: [2, between(0, 256, 'pixels')],
    color: [[1, 1, 1, 0], numbers(4, between(0, 65504))],
    ...ENCODING_FIELDS,
    ...BUFFER_FIELDS,
    ...REVERSED_Z_FIELD,
  },
  reconcile: EXPOSURE_SCHEMA.reconcile,
};
const SCENE = either(FUNCTION, TEXTURE);
/** The attributes of glsl/streak.vert, each with the item that stands in for a missing array. */
const ATTRIBUTES = [
  { name: 'positions', usual: new Float32Array(3) },
  { name: 'velocities', usual: new Float32Array(3) },
  { name: 'colors', usual: new Float32Array([1, 1, 1, 1]) },
  { name: 'sizes', usual: new Float32Array([1]) },
] as const;

interface StreakUniforms {
  opening: Float64Array;
  closing: Float64Array;
  ages: Floats;
  halfViewport: Floats;
  tint: Floats;
  scale: number;
  farther: number;
  sceneDepth: Texture;
}

/** Each option is also a property, which can be set between frames. */
export interface PointStreaks extends PointStreaksSettings {}

/** Stars, sparks, snow and rain with exact motion blur, from one instanced draw. */
export class PointStreaks extends Pass<PointStreaksSettings, { bytes: number }> {
  readonly #clock = new FrameClock(OWNER);
  readonly #points = new Instances(
    this.context.resources,
    ATTRIBUTES.map(({ usual }) => usual.length),
  );
  readonly #scene = new SingleScene(this.context);
  readonly #backdrop = new RenderTarget(this.context.resources);
  readonly #sum = new RenderTarget(this.context.resources);
  readonly #streaks = new ColorProgram<StreakUniforms, { OCCLUDED: boolean; HALVED_DEPTH: boolean }>(
    this.context,
    streakFragment,
    light + streakVertex,
  );
  readonly #composite = new ColorProgram<{ behind: Texture; streaks: Texture }, { IN_PLACE: boolean }>(
    this.context,
    addStreaks,
  );
  readonly #cameras = { opening: newOutMatrix(), closing: newOutMatrix() };
  #pointsTime: number | undefined;

  constructor(gl: WebGL2RenderingContext, options: PointStreaksOptions = {}) {
    super(OWNER, gl, SCHEMA, options, { bytes: 0 });
    this.setPoints({ positions: new Float32Array(0) });
  }

  /** The arrays are read by the next frame. Call it again after changing them. */
  setPoints(points: Points): void {
    validate(OWNER, 'points', points, OBJECT);
    if (points.time !== undefined) validate(OWNER, "the points' time", points.time, FINITE);
    const count = Math.floor(points.positions?.length / 3);
    for (const { name, usual } of ATTRIBUTES) {
      const array = points[name];
      const fits =
        array instanceof Float32Array && (array.length === count * usual.length || array.length === usual.length);
      if (fits || (array === undefined && name !== 'positions')) continue;
      validate(OWNER, name, array, {
        allowed: `a Float32Array with ${usual.length} for each point`,
        accepts: () => false,
      });
    }
    for (let location = 0; location < ATTRIBUTES.length; location++) {
      this.#points.set(location, points[ATTRIBUTES[location].name] ?? ATTRIBUTES[location].usual);
    }
    this.#pointsTime = points.time;
  }

  /**
   * Adds the streaks to what the bound framebuffer shows. For the scene to hide them, give `scene`: a function that
   * draws it, which is called first, or the `depthTexture` of the pass that drew it.
   */
  render(frame: Frame, viewProjectionAt: MatrixAt, scene?: DrawScene | WebGLTexture): void {
    checkFrame(OWNER, frame);
    validate(OWNER, 'viewProjectionAt', viewProjectionAt, FUNCTION);
    if (scene !== undefined) validate(OWNER, 'scene', scene, SCENE);
    this.context.run(this.settings, () => this.#drawFrame(frame, viewProjectionAt, scene));
  }

  /** Marks a camera cut: the next frame is sharp. */
  reset(): void {
    this.#clock.reset();
  }

  #drawFrame(frame: Frame, viewProjectionAt: MatrixAt, scene: DrawScene | Texture = null): void {
    const { settings, context } = this;
    const { viewport } = context.output;
    const { opening, closing } = this.#cameras;
    const delta = this.#clock.advance(frame);
    const exposure = this.#clock.cut ? 0 : exposureFor(settings, delta);
    const opensAt = frame.time + exposure * openingOffset(settings.phase);
    const age = opensAt - (this.#pointsTime ?? frame.time);
    readMatrix(viewProjectionAt, opening, opensAt);
    readMatrix(viewProjectionAt, closing, opensAt + exposure);

    const inPlace = typeof scene !== 'function';
    if (!inPlace) {
      this.#scene.begin(settings);
      this.#scene.draw(scene as DrawScene);
    }
    const drawn = inPlace ? null : this.#scene.close();
    const sceneDepth = inPlace ? scene : this.#scene.readDepth();
    if (!inPlace) this.#scene.discard();
    const streaks = this.#drawStreaks({
      opening,
      closing,
      ages: [age, age + exposure],
      halfViewport: [viewport.width / 2, viewport.height / 2],
      tint: settings.color,
      scale: settings.size,
      farther: context.state.depthIsReversed ? -1 : 1,
      sceneDepth,
    });
    const behind = drawn ?? copyOutput(context, this.#backdrop);
    this.#composite.drawOutput({ behind, streaks }, { IN_PLACE: inPlace }, inPlace);
  }

  /** Into a linear buffer of their own, as streaks that cross must add up as light. */
  #drawStreaks(uniforms: StreakUniforms): Texture {
    const { gl, output, resources, scissored } = this.context;
    const sum = this.#sum.ensure(resources.capabilities.rendersHalfFloat ? 'rgba16f' : 'srgb8-alpha8', output);
    const defines = { OCCLUDED: uniforms.sceneDepth !== null, HALVED_DEPTH: reversedContexts.get(gl) === 'frag-depth' };
    this.#points.upload();
    output.bindForScene(sum.framebuffer);
    this.#scene.clearColor();
    blendOver(gl);
    gl.blendFunc(gl.ONE, gl.ONE);
    if (scissored) gl.enable(gl.SCISSOR_TEST);
    this.#streaks.draw(uniforms, defines, false, this.#points);
    gl.disable(gl.BLEND);
    gl.disable(gl.SCISSOR_TEST);
    return sum.texture;
  }
}
