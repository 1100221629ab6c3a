import chunk from '../../glsl/chunks/transparency.frag?raw';
import resolve from '../../glsl/resolve-transparency.frag?raw';
import { validate, FUNCTION } from '../checks.js';
import { ColorProgram } from '../gl/color-program.js';
import type { Texture } from '../gl/program.js';
import type { DrawScene, SceneView } from '../gl/offscreen/offscreen-scene.js';
import { ENCODING_FIELDS, type EncodingSettings } from '../gl/output/encoding.js';
import { blendOver } from '../gl/state/draw-state.js';
import { OffscreenScene } from '../gl/offscreen/offscreen-scene.js';
import { SCENE_FIELDS, type SceneSettings } from '../gl/offscreen/settings.js';
import { REVERSED_Z_FIELD, type ReversedZSetting } from './setting.js';
import { SingleScene } from '../gl/offscreen/single-scene.js';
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
  readonly #opaque = new SingleScene(this.context);
  readonly #glass = new OffscreenScene(this.context, this.#opaque);
  readonly #colorSum = new RenderTarget(this.context.resources);
  readonly #program = new ColorProgram<Record<'opaque' | 'colorSum' | 'weightSum', Texture>, { WEIGHTED: boolean }>(
    this.context,
    resolve,
  );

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
    return this.#opaque.depthTexture;
  }

  /** `drawOpaque` includes the clear. `drawTransparent` runs with blending and depth set up, and must leave them so. */
  render(drawOpaque: DrawScene, drawTransparent: DrawScene): void {
    validate(OWNER, 'drawOpaque', drawOpaque, FUNCTION);
    validate(OWNER, 'drawTransparent', drawTransparent, FUNCTION);
    this.context.run(this.settings, () => this.#drawFrame(drawOpaque, drawTransparent));
  }

  #drawFrame(drawOpaque: DrawScene, drawTransparent: DrawScene): void {
    const { settings, orderIndependent } = this;
    const opaque = this.#opaque;
    const glass = orderIndependent ? this.#glass : opaque;
    opaque.begin(settings);
    opaque.draw(drawOpaque);
    if (orderIndependent) {
      glass.prepare(opaque.info, true, 'rgba16f');
      // Its blending is this pass's own.
      glass.info.isLayer = false;
      glass.open(this.#colorSum, 'r16f');
      glass.clearColor(0);
      glass.clearColor(1);
    }
    glass.draw((view) => this.#drawBlended(drawTransparent, view));
    const colorSum = orderIndependent ? glass.close() : null;
    const picture = opaque.close(settings.keepDepth);
    if (orderIndependent) glass.discard();
    opaque.discard();
    this.#program.drawOutput(
      { opaque: picture, colorSum, weightSum: this.#colorSum.second.handle },
      { WEIGHTED: orderIndependent },
    );
    this.report.samples = opaque.info.samples;
  }

  #drawBlended(draw: DrawScene, view: SceneView): unknown {
    const { gl, state } = this.context;
    const undo = state.change(() => {
      blendOver(gl);
      gl.enable(gl.DEPTH_TEST);
      gl.depthMask(false);
      if (!this.orderIndependent) return;
      gl.blendFuncSeparate(gl.ONE, gl.ONE, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
      // The sums need alpha, even from a game that keeps its canvas opaque by masking it.
      gl.colorMask(true, true, true, true);
    });
    try {
      return draw(view);
    } finally {
      undo();
    }
  }
}
