import chunk from '../../glsl/chunks/transparency.frag?raw';
import resolve from '../../glsl/resolve-transparency.frag?raw';
import { validate, FUNCTION } from '../checks.js';
import { colorShader } from '../gl/color-shader.js';
import type { DrawScene, SceneView } from '../gl/pass-context.js';
import { ENCODING_FIELDS, type EncodingSettings } from '../gl/output/encoding.js';
import { blendOver } from '../gl/state/overrides.js';
import { OffscreenScene } from '../gl/offscreen/offscreen-scene.js';
import { REVERSED_Z_FIELD, type ReversedZSetting, SCENE_FIELDS, type SceneSettings } from '../gl/offscreen/settings.js';
import { StandIn } from '../gl/stand-in.js';
import { RenderTarget } from '../gl/render-target.js';
import { Pass } from '../pass.js';

export interface WeightedTransparencySettings extends EncodingSettings, SceneSettings, ReversedZSetting {}

export type WeightedTransparencyOptions = Partial<WeightedTransparencySettings>;

const OWNER = 'WeightedTransparency';
const SCHEMA = { fields: { ...ENCODING_FIELDS, ...SCENE_FIELDS, ...REVERSED_Z_FIELD } };

/** Each option is also a property, which can be set between frames. */
export interface WeightedTransparency extends WeightedTransparencySettings {}

/** Transparency that needs no sorting, for surfaces that cross (McGuire and Bavoil's weighted blending). */
export class WeightedTransparency extends Pass<WeightedTransparencySettings, { samples: number; bytes: number }> {
  readonly #opaque = new StandIn(this.context);
  readonly #glass = new OffscreenScene(this.context, this.#opaque.scene);
  readonly #colorSum = new RenderTarget(this.context.resources);
  readonly #shader = colorShader(this.context, resolve);
  readonly #variant = { FINAL: true, SKIP_EMPTY: false, WEIGHTED: true };
  readonly #uniforms = {
    opaque: null as WebGLTexture | null,
    colorSum: null as WebGLTexture | null,
    weightSum: null as WebGLTexture | null,
  };
  #drawTransparent!: DrawScene;

  constructor(gl: WebGL2RenderingContext, options: WeightedTransparencyOptions = {}) {
    super(OWNER, gl, SCHEMA, options, { samples: 0, bytes: 0 });
  }

  /** False where float targets are missing. Surfaces are then blended in the order they are drawn. */
  get orderIndependent(): boolean {
    return this.context.resources.capabilities.rendersFloat;
  }

  /** For the fragment shaders of transparent surfaces: it declares their outputs, and `zanzoTransparent(color)`. */
  get glsl(): string {
    return `\n#define ZANZO_WEIGHTED ${Number(this.orderIndependent)}\n${chunk}`;
  }

  /** With `keepDepth`, the depth of the opaque scene. */
  get depthTexture(): WebGLTexture | null {
    return this.#opaque.scene.depthTexture;
  }

  /** `drawOpaque` includes the clear. `drawTransparent` runs with blending and depth set up, and must leave them so. */
  render(drawOpaque: DrawScene, drawTransparent: DrawScene): void {
    validate(OWNER, 'drawOpaque', drawOpaque, FUNCTION);
    validate(OWNER, 'drawTransparent', drawTransparent, FUNCTION);
    this.context.run(this.settings, this.#drawFrame, drawOpaque, drawTransparent);
  }

  readonly #drawFrame = (drawOpaque: DrawScene, drawTransparent: DrawScene): void => {
    const { settings, context } = this;
    const opaque = this.#opaque;
    const glass = this.#glass;
    const weighted = (this.#variant.WEIGHTED = this.orderIndependent);
    opaque.open(settings);
    opaque.draw(drawOpaque);

    this.#drawTransparent = drawTransparent;
    if (weighted) {
      glass.prepare(opaque.scene.info, true, 'rgba16f');
      glass.adopt(this.#colorSum, 'r16f');
      const framebuffer = glass.open(this.#colorSum);
      glass.clearColor(2);
      opaque.draw(this.#drawBlended, framebuffer);
      glass.close(this.#colorSum);
    } else {
      opaque.draw(this.#drawBlended);
    }

    this.#uniforms.opaque = opaque.close(settings.keepDepth);
    this.#uniforms.colorSum = this.#colorSum.texture;
    this.#uniforms.weightSum = this.#colorSum.second.handle;
    context.drawOutput(this.#shader, this.#variant, this.#uniforms);
    this.report.samples = opaque.scene.info.samples;
  };

  readonly #drawBlended = (view: SceneView): unknown => {
    const { resources, state } = this.context;
    const { gl } = resources;
    const tested = gl.isEnabled(gl.DEPTH_TEST);
    const blended = gl.isEnabled(gl.BLEND);
    blendOver(state);
    if (this.#variant.WEIGHTED) gl.blendFuncSeparate(gl.ONE, gl.ONE, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.enable(gl.DEPTH_TEST);
    gl.depthMask(false);
    // The sums need alpha, even from a game that keeps its canvas opaque by masking it.
    if (this.#variant.WEIGHTED) gl.colorMask(true, true, true, true);
    try {
      return this.#drawTransparent(view);
    } finally {
      state.undo();
      state.switchTo('DEPTH_TEST', tested);
      state.switchTo('BLEND', blended);
    }
  };
}
