import addStreaks from '../../glsl/add-streaks.frag?raw';
import light from '../../glsl/lib/light.glsl?raw';
import streakFragment from '../../glsl/streak.frag?raw';
import streakVertex from '../../glsl/streak.vert?raw';
import { between, validate, either, FINITE, FUNCTION, numbers, OBJECT, TEXTURE } from '../checks.js';
import { copyBackdrop } from '../gl/backdrop.js';
import { colorShader } from '../gl/color-shader.js';
import { reversedContexts } from '../gl/state/depth-scope.js';
import type { DrawScene } from '../gl/pass-context.js';
import { ENCODING_FIELDS, type EncodingSettings } from '../gl/output/encoding.js';
import { Instances } from '../gl/instances.js';
import { blendOver } from '../gl/state/overrides.js';
import {
  BUFFER_FIELDS,
  type BufferSettings,
  REVERSED_Z_FIELD,
  type ReversedZSetting,
} from '../gl/offscreen/settings.js';
import { Program } from '../gl/program.js';
import { StandIn } from '../gl/stand-in.js';
import { RenderTarget } from '../gl/render-target.js';
import type { MatrixAt } from '../scene/motion-meter.js';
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

/** Each option is also a property, which can be set between frames. */
export interface PointStreaks extends PointStreaksSettings {}

/** Stars, sparks, snow and rain with exact motion blur, from one instanced draw. */
export class PointStreaks extends Pass<PointStreaksSettings, { bytes: number }> {
  readonly #clock = new FrameClock(OWNER);
  readonly #points = new Instances(
    this.context.resources,
    ATTRIBUTES.map(({ usual }) => usual.length),
  );
  readonly #standIn = new StandIn(this.context);
  readonly #backdrop = new RenderTarget(this.context.resources);
  readonly #sum = new RenderTarget(this.context.resources);
  readonly #streaks = new Program(this.context.resources, streakFragment, this.context.encoding, light + streakVertex);
  readonly #composite = colorShader(this.context, addStreaks);
  readonly #variant = { FINAL: true, SKIP_EMPTY: false, IN_PLACE: false, OCCLUDED: false, HALVED_DEPTH: false };
  readonly #uniforms = {
    opening: new Float32Array(16),
    closing: new Float32Array(16),
    ages: new Float32Array(2),
    halfViewport: new Float32Array(2),
    tint: new Float32Array(4),
    scale: 1,
    farther: 1,
    sceneDepth: null as WebGLTexture | null,
    behind: null as WebGLTexture | null,
    streaks: null as WebGLTexture | null,
  };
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
    this.context.run(this.settings, this.#drawFrame, frame, viewProjectionAt, scene);
  }

  /** Marks a camera cut: the next frame is sharp. */
  reset(): void {
    this.#clock.reset();
  }

  readonly #drawFrame = (frame: Frame, viewProjectionAt: MatrixAt, scene?: DrawScene | WebGLTexture): void => {
    const { settings, context } = this;
    const uniforms = this.#uniforms;
    const variant = this.#variant;
    this.#aim(frame, viewProjectionAt);

    variant.IN_PLACE = typeof scene !== 'function';
    if (variant.IN_PLACE) {
      uniforms.sceneDepth = scene ?? null;
    } else {
      this.#standIn.open(settings);
      this.#standIn.draw(scene as DrawScene);
      uniforms.behind = this.#standIn.close(false);
      uniforms.sceneDepth = this.#standIn.scene.readDepth(this.#standIn.target);
    }
    variant.OCCLUDED = uniforms.sceneDepth !== null;
    variant.HALVED_DEPTH = reversedContexts.get(context.resources.gl) === 'frag-depth';
    uniforms.farther = context.state.depthIsReversed ? -1 : 1;
    this.#drawStreaks();

    if (variant.IN_PLACE) uniforms.behind = copyBackdrop(context, this.#backdrop);
    uniforms.streaks = this.#sum.texture;
    context.drawOutput(this.#composite, variant, uniforms, variant.IN_PLACE);
  };

  #aim(frame: Frame, viewProjectionAt: MatrixAt): void {
    const { settings } = this;
    const { viewport } = this.context.output;
    const uniforms = this.#uniforms;
    const delta = this.#clock.advance(frame);
    const exposure = this.#clock.cut ? 0 : exposureFor(settings, delta);
    const opening = frame.time + exposure * openingOffset(settings.phase);
    viewProjectionAt(uniforms.opening, opening);
    viewProjectionAt(uniforms.closing, opening + exposure);
    uniforms.ages[0] = opening - (this.#pointsTime ?? frame.time);
    uniforms.ages[1] = opening + exposure - (this.#pointsTime ?? frame.time);
    uniforms.halfViewport[0] = viewport.width / 2;
    uniforms.halfViewport[1] = viewport.height / 2;
    uniforms.tint.set(settings.color);
    uniforms.scale = settings.size;
  }

  /** Into a linear buffer of their own, as streaks that cross must add up as light. */
  #drawStreaks(): void {
    const { output, resources, state } = this.context;
    const { gl, capabilities } = resources;
    this.#points.upload();
    output.bindForScene(
      this.#sum.ensure(capabilities.rendersHalfFloat ? 'rgba16f' : 'srgb8-alpha8', output).framebuffer,
    );
    this.#standIn.scene.clearColor();
    blendOver(state);
    gl.blendFunc(gl.ONE, gl.ONE);
    if (this.context.scissored) gl.enable(gl.SCISSOR_TEST);
    this.#streaks.draw(this.#variant, this.#uniforms, this.#points);
    gl.disable(gl.BLEND);
    gl.disable(gl.SCISSOR_TEST);
  }
}
