import type { mat4, ReadonlyMat4, ReadonlyVec2, ReadonlyVec3, ReadonlyVec4, vec3, vec4 } from 'gl-matrix';
import { between, BOOLEAN, validate, either, FUNCTION, oneOf, refuseAsync, wholeBetween } from '../checks.js';
import { depthScopes } from '../gl/state/depth-scope.js';
import type { DrawScene } from '../gl/offscreen/offscreen-scene.js';
import { ENCODING_FIELDS, type EncodingSettings } from '../gl/output/encoding.js';
import { PresentProgram } from '../gl/copy.js';
import { SCENE_FIELDS, type SceneSettings } from '../gl/offscreen/settings.js';
import { SingleScene } from '../gl/offscreen/single-scene.js';
import type { Schema } from '../options.js';
import { Pass } from '../pass.js';
import { LAYER, MOST_LAYERS } from './bias-layers.js';
import { Bias, type BiasSettings } from './bias.js';
import { type DepthChunks, depthChunks } from './chunks.js';
import { DepthMirror, mirrored } from './mirror.js';
import type { DepthMode } from './mode.js';
import { frustumPlanes, pickRay, project, type Ray, unproject } from './picking.js';
import { frustum, ortho, perspective } from './projection.js';
import { ReversedState } from './reversed-state.js';

export interface ReversedZSettings extends BiasSettings, EncodingSettings, SceneSettings {
  /**
   * The mode without `EXT_clip_control`. Default `'standard'`. Choose `'frag-depth'` only if every shader that draws
   * with depth includes `glsl.vertex` and `glsl.fragment`.
   */
  fallback: 'standard' | 'frag-depth';
  /** False acts as if the extension were missing, to try the fallback. Default true. */
  clipControl: boolean;
}

export type ReversedZOptions = Partial<ReversedZSettings>;

export interface ReversedZStats {
  /** The MSAA samples in use. */
  samples: number;
  /** GPU memory held. */
  bytes: number;
}

const OWNER = 'ReversedZ';
const SHADOW_LAYER = between(0, MOST_LAYERS);
const COMPARISON = { ...wholeBetween(0x200, 0x207), allowed: 'a comparison such as gl.LEQUAL' };

const SCHEMA: Schema<ReversedZSettings> = {
  fields: {
    fallback: ['standard', oneOf('standard', 'frag-depth')],
    clipControl: [true, BOOLEAN],
    biasSlope: [1, between(0, 64)],
    biasConstant: [1, between(0, 1024)],
    biasClamp: [null, either(between(1e-30, 1), oneOf(null))],
    ...ENCODING_FIELDS,
    ...SCENE_FIELDS,
  },
};

/** Each option is also a property, which can be set between frames. */
export interface ReversedZ extends ReversedZSettings {}

/** Reversed depth in a float buffer, set up whole. Every helper follows `mode`, so one code base is right in all three. */
export class ReversedZ extends Pass<ReversedZSettings, ReversedZStats> {
  readonly #scene = new SingleScene(this.context);
  readonly #present = new PresentProgram(this.context);
  readonly #bias = new Bias(this.context);
  #hasClipControl = false;

  constructor(gl: WebGL2RenderingContext, options: ReversedZOptions = {}) {
    super(OWNER, gl, SCHEMA, options, { samples: 0, bytes: 0 });
    this.context.depthScope = new ReversedState(this.context, () => this.mode);
    depthScopes.set(this, this.context.depthScope);
    this.#findClipControl();
  }

  /** Make projections and shaders again after changing an option that changes it. */
  get mode(): DepthMode {
    return this.clipControl && this.#findClipControl() ? 'clip-control' : this.fallback;
  }

  /** The depth of the far plane. */
  get clearValue(): number {
    return this.#reversed ? 0 : 1;
  }

  /** Whether `biasClamp` has any effect. */
  get clampsBias(): boolean {
    return (
      this.mode === 'frag-depth' || this.context.resources.capabilities.extension('EXT_polygon_offset_clamp') !== null
    );
  }

  get glsl(): DepthChunks {
    return depthChunks(this.mode);
  }

  /** With `keepDepth`, the depth of the last `render`. */
  get depthTexture(): WebGLTexture | null {
    return this.#scene.depthTexture;
  }

  /** Draws the scene with this depth set-up, into the bound framebuffer and viewport. */
  render(draw: DrawScene): void {
    validate(OWNER, 'draw', draw, FUNCTION);
    this.context.run(this.settings, () => {
      const scene = this.#scene;
      scene.begin(this.settings);
      scene.draw(draw);
      const picture = scene.close(this.keepDepth);
      scene.discard();
      this.#present.draw(picture);
      this.report.samples = scene.info.samples;
    });
  }

  /** The comparison that means what `standard` means with standard depth, as for a shadow sampler. */
  comparison(standard: GLenum): GLenum {
    validate(OWNER, 'the comparison', standard, COMPARISON);
    if (!this.#reversed) return standard;
    return (this.context.state.translation(DepthMirror).given = mirrored(standard));
  }

  /** Draws decals. `layer` is -8 to 8, and a higher one is nearer. */
  withBias<Result>(layer: number, draw: () => Result): Result {
    validate(OWNER, 'layer', layer, LAYER);
    validate(OWNER, 'draw', draw, FUNCTION);
    this.context.resources.assertAlive();
    return refuseAsync(OWNER, this.#bias.around(layer, this.settings, this.mode === 'frag-depth', draw));
  }

  /** Draws the casters of a shadow map, pushed away from the light by 0 to 8 layers, so that they do not shade themselves. */
  withShadowBias<Result>(layers: number, draw: () => Result): Result {
    validate(OWNER, 'layers', layers, SHADOW_LAYER);
    return this.withBias(-layers, draw);
  }

  /** As gl-matrix's. `far` may be `Infinity`. */
  perspective(out: mat4, fovY: number, aspect: number, near: number, far = Infinity): mat4 {
    return perspective(this.#reversed, out, fovY, aspect, near, far);
  }

  /** An off-centre perspective, as gl-matrix's. `far` may be `Infinity`. */
  frustum(out: mat4, left: number, right: number, bottom: number, top: number, near: number, far = Infinity): mat4 {
    return frustum(this.#reversed, out, left, right, bottom, top, near, far);
  }

  /** As gl-matrix's. */
  ortho(out: mat4, left: number, right: number, bottom: number, top: number, near: number, far: number): mat4 {
    return ortho(this.#reversed, out, left, right, bottom, top, near, far);
  }

  /** From the world to window coordinates: pixels from the bottom left, and the depth buffer's value. */
  project(out: vec3, point: ReadonlyVec3, viewProjection: ReadonlyMat4, viewport: ReadonlyVec4): vec3 {
    return project(this.#reversed, out, point, viewProjection, viewport);
  }

  unproject(out: vec3, window: ReadonlyVec3, viewProjection: ReadonlyMat4, viewport: ReadonlyVec4): vec3 {
    return unproject(this.#reversed, out, window, viewProjection, viewport);
  }

  /** The ray through a pixel, which is counted from the bottom left. */
  pickRay(out: Ray, pixel: ReadonlyVec2, viewProjection: ReadonlyMat4, viewport: ReadonlyVec4): Ray {
    return pickRay(this.#reversed, out, pixel, viewProjection, viewport);
  }

  /** Left, right, bottom, top, near and far. `dot(plane.xyz, point) + plane.w` is a point's distance inside each. */
  frustumPlanes(out: vec4[], viewProjection: ReadonlyMat4): vec4[] {
    return frustumPlanes(this.#reversed, out, viewProjection);
  }

  get #reversed(): boolean {
    return this.mode !== 'standard';
  }

  /** A lost context has no extensions, and the game's matrices should not change for that. */
  #findClipControl(): boolean {
    const { gl, capabilities } = this.context.resources;
    if (!gl.isContextLost()) this.#hasClipControl = capabilities.extension('EXT_clip_control') !== null;
    return this.#hasClipControl;
  }
}
