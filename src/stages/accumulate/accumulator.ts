import sumSubframes from '../../../glsl/sum-subframes.frag?raw';
import { copyBackdrop } from '../../gl/backdrop.js';
import { colorShader } from '../../gl/color-shader.js';
import type { PassContext } from '../../gl/pass-context.js';
import type { Program } from '../../gl/program.js';
import { RenderTarget } from '../../gl/render-target.js';
import { MOST_LAYERS, type Batching } from './batching.js';

const LAYER_NAMES = ['layer0', 'layer1', 'layer2', 'layer3', 'layer4', 'layer5', 'layer6', 'layer7'] as const;

type LayerName = (typeof LAYER_NAMES)[number];

/** The weighted mean of sub-frames: textures in, one picture out. Runs while the draw call's state is borrowed. */
export class Accumulator {
  readonly #context: PassContext;
  readonly #plan: Batching;
  readonly #shader: Program;
  readonly #sums: readonly RenderTarget[];
  readonly #backdrop: RenderTarget;
  readonly #waitingWeights = new Float64Array(MOST_LAYERS);
  readonly #variant = {
    FINAL: false,
    SKIP_EMPTY: false,
    LAYERS: 1,
    PACKED_SUM: false,
    RGB565_SUM: false,
    LINEAR_SUM: false,
    OVER: false,
    KEEPS_BACKDROP: false,
  };
  readonly #uniforms = {
    ...(Object.fromEntries(LAYER_NAMES.map((name) => [name, null])) as Record<LayerName, WebGLTexture | null>),
    weights: new Float32Array(MOST_LAYERS),
    batchWeight: 0,
    backdrop: null as WebGLTexture | null,
    sum: null as WebGLTexture | null,
    sumWeight: 0,
  };
  readonly #waitingTextures: (WebGLTexture | null)[] = [];
  #waiting = 0;
  #stores = 0;
  /** The weight of all sub-frames so far. */
  #weight = 0;
  /** What the stored sum must be multiplied by to give the weighted sum of its sub-frames. */
  #storedScale = 0;

  constructor(context: PassContext, plan: Batching) {
    this.#context = context;
    this.#plan = plan;
    this.#shader = colorShader(context, sumSubframes);
    this.#sums = [new RenderTarget(context.resources), new RenderTarget(context.resources)];
    this.#backdrop = new RenderTarget(context.resources);
  }

  /** Textures that were added and not yet summed. The caller must not draw into them. */
  get waiting(): number {
    return this.#waiting;
  }

  /** `backdrop` is what the destination shows now, if the sub-frames were drawn over that. */
  begin(backdrop: WebGLTexture | null): void {
    const { output } = this.#context;
    const plan = this.#plan;
    const variant = this.#variant;
    variant.PACKED_SUM = plan.sumFormat === 'rgba16ui';
    variant.RGB565_SUM = plan.sumFormat === 'rgb565';
    variant.LINEAR_SUM = plan.linearSum;
    variant.OVER = plan.over;

    for (let index = 0; index < plan.sums; index++) this.#sums[index].ensure(plan.sumFormat, output);
    this.#uniforms.backdrop = backdrop;
    this.#empty();
  }

  /** `weight` is the sub-frame's share of the whole exposure. */
  add(texture: WebGLTexture | null, weight: number): void {
    const slot = this.#waiting++;
    this.#waitingTextures[slot] = texture;
    this.#waitingWeights[slot] = weight;
    this.#weight += weight;
  }

  /** Frees the waiting textures, if the batch is full, by adding them to the running sum. */
  makeRoom(): void {
    if (this.waiting === this.#plan.layers) this.#store();
  }

  /** Writes the mean of what was added, however little that is, to `target` or else to the destination, and starts over. */
  finish(target: RenderTarget | null): void {
    if (this.#plan.storesAll) this.#store();
    this.#setUniforms(this.#weight);
    this.#variant.FINAL = true;
    this.#variant.KEEPS_BACKDROP = !target && this.#context.output.info.holdsPicture;
    if (target) this.#drawInto(target);
    else this.#context.drawOutput(this.#shader, this.#variant, this.#uniforms, this.#variant.KEEPS_BACKDROP);
    this.#empty();
  }

  #empty(): void {
    this.#uniforms.sum = null;
    this.#waiting = this.#stores = this.#weight = this.#storedScale = 0;
  }

  #store(): void {
    // The only difference between the methods: additive keeps the sum, and the others keep the mean so far.
    const scale = this.#plan.additive ? 1 : this.#weight;
    const next = this.#sums[this.#stores++ % 2];
    this.#setUniforms(scale);
    this.#variant.FINAL = this.#variant.KEEPS_BACKDROP = false;
    this.#drawInto(next);
    this.#uniforms.sum = next.texture;
    this.#storedScale = scale;
    this.#waiting = 0;
  }

  #setUniforms(divisor: number): void {
    const factor = divisor > 0 ? 1 / divisor : 0;
    const uniforms = this.#uniforms;
    // Few batch sizes mean few programs to compile. Spare slots repeat the first layer, at no weight.
    this.#variant.LAYERS = 2 ** Math.ceil(Math.log2(this.#waiting || 1));
    uniforms.batchWeight = 0;
    for (let slot = 0; slot < this.#variant.LAYERS; slot++) {
      const used = slot < this.#waiting;
      uniforms[LAYER_NAMES[slot]] = this.#waitingTextures[used ? slot : 0];
      uniforms.batchWeight += uniforms.weights[slot] = used ? this.#waitingWeights[slot] * factor : 0;
    }
    uniforms.sumWeight = this.#storedScale * factor;
    // Not before the scene is drawn: a multisampled destination would meet the resolve fault noted in OffscreenScene.
    if (this.#plan.over) uniforms.backdrop ??= copyBackdrop(this.#context, this.#backdrop);
  }

  #drawInto(target: RenderTarget): void {
    this.#context.output.bind(target.framebuffer);
    this.#shader.draw(this.#variant, this.#uniforms);
  }
}
