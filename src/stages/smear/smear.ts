import { vec2, vec4 } from 'gl-matrix';
import common from '../../../glsl/smear/common.glsl?raw';
import even from '../../../glsl/smear/even.frag?raw';
import showMotion from '../../../glsl/smear/show-motion.frag?raw';
import silhouette from '../../../glsl/smear/silhouette.frag?raw';
import silhouetteTiles from '../../../glsl/smear/silhouette-tiles.vert?raw';
import taps from '../../../glsl/smear/taps.glsl?raw';
import { ColorProgram } from '../../gl/color-program.js';
import type { FramebufferInfo } from '../../gl/output/framebuffer-info.js';
import type { PassContext } from '../../gl/pass-context.js';
import type { Geometry, Texture } from '../../gl/program.js';
import { RenderTarget } from '../../gl/render-target.js';
import { METHODS } from '../../plan/methods.js';
import type { Plan, Sample } from '../../plan/plan.js';
import type { Accumulator } from '../accumulate/accumulator.js';
import type { BlurStage, StageFrame, SubframeImage } from '../blur-stage.js';
import { type DepthDefines, type FieldUniforms, MotionField } from './motion-field.js';
import type { InBetweensSettings } from './settings.js';
import { TileGrid } from './tile-grid.js';

interface Uniforms extends FieldUniforms {
  colors: Texture;
  background: Texture;
  hasBackground: boolean;
  texelSize: Float32Array;
  tiles: Float32Array;
  region: Float32Array;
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
  readonly #grid = new TileGrid();
  readonly #tiles = {
    draw: (): void =>
      this.#context.gl.drawArrays(this.#context.gl.TRIANGLES, 0, 6 * this.#grid.region[2] * this.#grid.region[3]),
  };
  readonly #uniforms: Uniforms;
  #settings!: InBetweensSettings;
  #plan!: Plan;
  #frame!: StageFrame;
  #batch = 1;

  constructor(context: PassContext, accumulator: Accumulator) {
    this.#context = context;
    this.#accumulator = accumulator;
    this.#field = new MotionField(context);
    this.#uniforms = Object.assign(this.#field.uniforms, {
      colors: null,
      background: null,
      hasBackground: false,
      texelSize: new Float32Array(2),
      tiles: this.#grid.region,
      region: new Float32Array(4),
      instants: 0,
      spacing: 0,
      weightSlope: 0,
    });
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
    const uniforms = this.#uniforms;
    this.#field.placeCamera(this.#settings, image.background ? null : sample);
    // Two pixels over the whole exposure, however it is sliced.
    uniforms.leastUnlike = (sample.weight || 1) ** 2;
    // The draw function may have set its depth state only now.
    this.#defines.REVERSED = this.#context.state.depthIsReversed;
    this.#field.draw(image, this.#defines);
    vec2.set(uniforms.texelSize, 1 / output.width, 1 / output.height);
    uniforms.colors = image.color;
    uniforms.background = image.background ?? image.color;
    uniforms.hasBackground = image.background !== null;
    uniforms.instants = METHODS[this.#plan.method].fine ? instants : instants / 2;
    uniforms.spacing = this.#frame.settings.spacing;
    uniforms.weightSlope = sample.weightSlope;
  }

  /** Smears the output's region of what was read into a target of the scene's format or, for null, the output. */
  drawInto(target: RenderTarget | null): void {
    const { output } = this.#context;
    const { left, bottom, right, top } = output.region;
    vec4.set(this.#uniforms.region, left, bottom, right - left, top - bottom);
    this.#grid.fit(output, this.#uniforms.tileSize);
    if (target) output.bind(target.framebuffer);
    if (this.#settings.showMotion) return this.#draw(this.#showMotion, target);
    this.#draw(this.#even, target);
    this.#draw(this.#silhouette, target, this.#tiles);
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

  #draw(program: ColorProgram<Uniforms, SmearDefines>, target: RenderTarget | null, geometry?: Geometry): void {
    if (target) program.draw(this.#uniforms, this.#defines, false, geometry);
    else program.drawOutput(this.#uniforms, this.#defines, false, geometry);
  }
}
