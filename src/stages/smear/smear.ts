import showMotion from '../../../glsl/smear/show-motion.frag?raw';
import visibleVelocities from '../../../glsl/smear/visible-velocities.frag?raw';
import { ZanzoError } from '../../errors.js';
import { ColorProgram } from '../../gl/color-program.js';
import type { FramebufferInfo } from '../../gl/output/framebuffer-info.js';
import type { PassContext } from '../../gl/pass-context.js';
import { type Defines, Program, type Texture } from '../../gl/program.js';
import { RenderTarget } from '../../gl/render-target.js';
import { reversedContexts } from '../../gl/state/depth-scope.js';
import type { Plan, Sample } from '../../plan/plan.js';
import { newOutMatrix, readMatrix } from '../../scene/matrix-at.js';
import type { Accumulator } from '../accumulate/accumulator.js';
import type { BlurStage, StageFrame, SubframeImage } from '../blur-stage.js';
import type { InBetweensSettings } from './settings.js';
import { GATHER, NEIGHBOUR_MAX, TILE_MAX, VELOCITY_READER, VELOCITY_WRITER } from './shaders.js';
import { depthRangeOf, SmearUniforms } from './uniforms.js';

type Uniforms = SmearUniforms<WebGLTexture> & { motionVectors: Texture };

const cameras = [newOutMatrix(), newOutMatrix(), newOutMatrix()];

/** Smears each draw over its slice of the exposure, by the passes of glsl/smear. The accumulator averages several. */
export class Smear implements BlurStage {
  readonly #context: PassContext;
  readonly #accumulator: Accumulator;
  readonly #uniforms: Uniforms = Object.assign(new SmearUniforms<WebGLTexture>(), { motionVectors: null });
  readonly #defines = { DEPTH: true, REVERSED: false, LOGARITHMIC: false, KEEPS_DEPTH: false, COVERS: false };
  /** The passes before the gather, in their order, each with the uniform that gets its result. */
  readonly #steps: readonly {
    result: 'velocities' | 'tiles';
    program: Program<Uniforms, Defines>;
    target: RenderTarget;
  }[];
  readonly #gather: ColorProgram<Uniforms, Defines>;
  readonly #showMotion: ColorProgram<Uniforms, Defines>;
  readonly #slices: RenderTarget[] = [];
  #settings!: InBetweensSettings;
  #plan!: Plan;
  #frame!: StageFrame;
  #batch = 1;

  constructor(context: PassContext, accumulator: Accumulator) {
    const { resources } = (this.#context = context);
    this.#accumulator = accumulator;
    this.#steps = [VELOCITY_WRITER + visibleVelocities, TILE_MAX, NEIGHBOUR_MAX].map((source, index) => ({
      result: index === 0 ? 'velocities' : 'tiles',
      program: new Program(resources, source),
      target: new RenderTarget(resources),
    }));
    this.#gather = new ColorProgram(context, GATHER);
    this.#showMotion = new ColorProgram(context, VELOCITY_READER + showMotion);
  }

  /** Call it in each frame, before the rest. */
  prepare(settings: InBetweensSettings, scene: FramebufferInfo, covers: boolean): void {
    this.#settings = settings;
    this.#uniforms.multisampled = scene.samples > 0;
    this.#defines.DEPTH = scene.depth;
    this.#defines.REVERSED = this.#context.state.depthIsReversed;
    this.#defines.COVERS = covers;
  }

  /** The first call starts compiling. */
  isReady(): boolean {
    const programs = [...this.#steps.map(({ program }) => program), this.#gather];
    return !programs.map((program) => program.isReady(this.#defines)).includes(false);
  }

  begin(plan: Plan, frame: StageFrame): number {
    this.#plan = plan;
    this.#frame = frame;
    this.#batch = this.#accumulator.begin(plan, frame);
    return 1;
  }

  /** Whether the camera moves during the sample, so that a world that is drawn alone needs a smear. */
  cameraMoves({ before, time, after }: Sample): boolean {
    const { gl, output, state } = this.#context;
    const { viewProjectionAt } = this.#settings;
    if (!viewProjectionAt) return false;
    [before, time, after].forEach((instant, index) => readMatrix(viewProjectionAt, cameras[index], instant));
    const depthRange = depthRangeOf(state.depthIsReversed, state.zeroToOneDepth || reversedContexts.has(gl));
    if (this.#uniforms.setCamera(cameras, output.viewport, depthRange)) return this.#uniforms.cameraMoves;
    throw new ZanzoError('bad-argument', 'InBetweens: viewProjectionAt gave a matrix that has no inverse.');
  }

  /** Takes a draw, for `drawInto`. Over a background, that has been smeared already, only the movers move. */
  read(image: SubframeImage, sample: Sample): void {
    const { gl, output, state } = this.#context;
    const uniforms = this.#uniforms;
    // The draw function may have set its depth state only now.
    this.#defines.REVERSED = state.depthIsReversed;
    uniforms.setView(output, output.viewport, output.region);
    uniforms.setSlice(sample);
    uniforms.cameraMoves = !image.background && this.cameraMoves(sample);
    uniforms.fixedBackground = this.#settings.fixedBackground;
    uniforms.mostTaps = this.#settings.instants;
    uniforms.spacing = this.#frame.settings.spacing;
    uniforms.colors = image.color;
    uniforms.depths = image.depth;
    uniforms.motionVectors = image.motionVectors;
    uniforms.hasMovers = true;
    uniforms.background = image.background ?? image.color;
    uniforms.hasBackground = image.background !== null;

    const { tileSize } = uniforms;
    const grid = { width: Math.ceil(output.width / tileSize), height: Math.ceil(output.height / tileSize) };
    for (const { result, program, target } of this.#steps) {
      output.bind(target.ensure('rgba16f', result === 'tiles' ? grid : output).framebuffer);
      if (result === 'tiles') gl.viewport(...uniforms.tileRegion);
      program.draw(uniforms, this.#defines);
      uniforms[result] = target.texture;
    }
  }

  /** Smears the output's region of what was read into a target of the scene's format or, for null, the output. */
  drawInto(target: RenderTarget | null): void {
    const program = this.#settings.showMotion ? this.#showMotion : this.#gather;
    if (!target) return program.drawOutput(this.#uniforms, this.#defines);
    this.#context.output.bind(target.framebuffer);
    program.draw(this.#uniforms, this.#defines);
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
