import common from '../../../glsl/smear/common.glsl?raw';
import even from '../../../glsl/smear/even.frag?raw';
import showMotion from '../../../glsl/smear/show-motion.frag?raw';
import silhouette from '../../../glsl/smear/silhouette.frag?raw';
import silhouetteTiles from '../../../glsl/smear/silhouette-tiles.vert?raw';
import taps from '../../../glsl/smear/taps.glsl?raw';
import { ColorProgram } from '../../gl/color-program.js';
import type { FramebufferInfo } from '../../gl/output/framebuffer-info.js';
import type { PassContext } from '../../gl/pass-context.js';
import type { Floats, Texture } from '../../gl/program.js';
import { RenderTarget } from '../../gl/render-target.js';
import { METHODS } from '../../plan/methods.js';
import type { Plan, Sample } from '../../plan/plan.js';
import type { Accumulator } from '../accumulate/accumulator.js';
import type { BlurStage, StageFrame, SubframeImage } from '../blur-stage.js';
import { type DepthDefines, type FieldUniforms, MotionField } from './motion-field.js';
import type { InBetweensSettings } from './settings.js';

interface Uniforms extends FieldUniforms {
  colors: Texture;
  background: Texture;
  hasBackground: boolean;
  texelSize: Floats;
  tiles: Floats;
  region: Floats;
  instants: number;
  spacing: number;
  weightSlope: number;
}

type SmearDefines = DepthDefines & { COVERS: boolean };

/** Smears each draw over its slice of the exposure, along its motion vectors. The accumulator averages several. */
export class Smear implements BlurStage {
  readonly #context: PassContext;
  readonly #accumulator: Accumulator;
  readonly #field: MotionField;
  readonly #even: ColorProgram<Uniforms, SmearDefines>;
  readonly #silhouette: ColorProgram<Uniforms, SmearDefines>;
  readonly #showMotion: ColorProgram<Uniforms, SmearDefines>;
  readonly #slices: RenderTarget[] = [];
  readonly #defines: SmearDefines = { DEPTH: true, REVERSED: false, MULTISAMPLED: false, COVERS: false };
  #settings!: InBetweensSettings;
  #plan!: Plan;
  #frame!: StageFrame;
  #uniforms!: Uniforms;
  #batch = 1;

  constructor(context: PassContext, accumulator: Accumulator) {
    this.#context = context;
    this.#accumulator = accumulator;
    this.#field = new MotionField(context);
    this.#even = new ColorProgram(context, common + taps + even);
    this.#silhouette = new ColorProgram(context, common + taps + silhouette, silhouetteTiles);
    this.#showMotion = new ColorProgram(context, common + taps + showMotion);
  }

  /** Call it in each frame, before the rest. */
  prepare(settings: InBetweensSettings, scene: FramebufferInfo, covers: boolean): void {
    this.#settings = settings;
    this.#defines.DEPTH = scene.depth;
    this.#defines.REVERSED = this.#context.state.depthIsReversed;
    this.#defines.MULTISAMPLED = scene.samples > 0;
    this.#defines.COVERS = covers;
  }

  /** The first call starts compiling. */
  isReady(withDepth: boolean): boolean {
    const defines = this.#defines;
    return ![
      this.#field.isReady(defines),
      this.#even.isReady(defines, withDepth),
      this.#silhouette.isReady(defines),
    ].includes(false);
  }

  begin(plan: Plan, frame: StageFrame): number {
    this.#plan = plan;
    this.#frame = frame;
    this.#batch = this.#accumulator.begin(plan, frame);
    return 1;
  }

  /** Whether the camera moves during the sample, so that a world that is drawn alone needs a smear. */
  cameraMoves(sample: Sample): boolean {
    return this.#field.placeCamera(this.#settings, sample);
  }

  /** Takes a draw, for `drawInto`. Over a background, that has been smeared already, only the movers move. */
  read(image: SubframeImage, sample: Sample): void {
    const { output } = this.#context;
    const { instants } = this.#settings;
    this.#field.placeCamera(this.#settings, image.background ? null : sample);
    this.#field.draw(image, this.#defines);
    const { bounds, tileSize, field, occluders } = this.#field.uniforms;
    this.#uniforms = {
      bounds,
      tileSize,
      field,
      occluders,
      texelSize: [1 / output.width, 1 / output.height],
      tiles: [],
      region: [],
      colors: image.color,
      background: image.background ?? image.color,
      hasBackground: image.background !== null,
      instants: METHODS[this.#plan.method].fine ? instants : instants / 2,
      spacing: this.#frame.settings.spacing,
      weightSlope: sample.weightSlope,
    };
  }

  /** Smears the output's region of what was read into a target of the scene's format or, for null, the output. */
  drawInto(target: RenderTarget | null): void {
    const { gl, output } = this.#context;
    const { left, bottom, right, top } = output.region;
    const uniforms = this.#uniforms;
    const { tileSize } = uniforms;
    const [column, row] = [Math.floor(left / tileSize), Math.floor(bottom / tileSize)];
    const [columns, rows] = [Math.ceil(right / tileSize) - column, Math.ceil(top / tileSize) - row];
    uniforms.tiles = [column, row, columns];
    uniforms.region = [left, bottom, right, top];
    const tiles = { draw: () => gl.drawArrays(gl.TRIANGLES, 0, 6 * columns * rows) };
    const everywhere = this.#settings.showMotion ? this.#showMotion : this.#even;
    if (target) {
      output.bind(target.framebuffer);
      everywhere.draw(uniforms, this.#defines);
      if (everywhere === this.#even) this.#silhouette.draw(uniforms, this.#defines, false, tiles);
    } else {
      everywhere.drawOutput(uniforms, this.#defines);
      if (everywhere === this.#even) this.#silhouette.drawOutput(uniforms, this.#defines, false, tiles);
    }
  }

  add(image: SubframeImage, sample: Sample): void {
    this.read(image, sample);
    this.show(sample, this.#plan.count === 1);
  }

  /** Adds the smear to the frame. One that is the `whole` picture goes straight to the output, if that is as good. */
  show(sample: Pick<Sample, 'index' | 'weight' | 'last'>, whole: boolean): void {
    const { encoding, output, resources } = this.#context;
    const { settings, target } = this.#frame;
    if (whole && !target && settings.format === 'auto' && !this.#defines.COVERS) return this.drawInto(null);
    const slice = (this.#slices[sample.index % this.#batch] ??= new RenderTarget(resources));
    this.drawInto(slice.ensure(encoding.sceneFormat(this.#defines.COVERS), output));
    this.#accumulator.add({ color: slice.texture, outerPicture: null }, sample);
  }

  finish(): void {
    this.#accumulator.finish();
  }
}
