import { Capabilities } from '../capabilities.js';
import { type AnySlot, type Journal, Slot } from './slot.js';

type Four<Value = number> = [Value, Value, Value, Value];

/** Everything that could alter or drop the fragments of a pass's own draws, clears and blits. */
const SWITCHES = [
  'BLEND',
  'CULL_FACE',
  'DEPTH_TEST',
  'DITHER',
  'POLYGON_OFFSET_FILL',
  'RASTERIZER_DISCARD',
  'SAMPLE_ALPHA_TO_COVERAGE',
  'SAMPLE_COVERAGE',
  'SCISSOR_TEST',
  'STENCIL_TEST',
] as const;

/** More than any program of a pass uses. */
const TEXTURE_UNITS = 12;

/** The part of a context's state that passes change or depend on, as the game has set it. */
export class GameState implements Journal {
  beforeSet: Journal['beforeSet'] = null;
  capabilities: Capabilities;
  readonly #slots: AnySlot[] = [];
  /** An object that is deleted leaves its bindings, and cannot be bound again. */
  readonly deleted = new WeakSet<object>();

  // A pass puts these back by itself, so they are always GL's own.
  drawFramebuffer: WebGLFramebuffer | null = null;
  readFramebuffer: WebGLFramebuffer | null = null;
  readonly viewport = new Int32Array(4);
  unit = 0;
  /** What the game last cleared a depth buffer to. */
  clearedDepth: number | null = null;
  clipOrigin = 0;
  zeroToOneDepth = false;

  readonly switches = new Map<GLenum, Slot<[boolean]>>();
  readonly textures: Slot<[WebGLTexture | null]>[] = [];
  readonly samplers: Slot<[WebGLSampler | null]>[] = [];
  readonly activeTexture: Slot<[GLenum]>;
  readonly program: Slot<[WebGLProgram | null]>;
  readonly vertexArray: Slot<[WebGLVertexArrayObject | null]>;
  readonly scissor: Slot<Four>;
  readonly clearColor: Slot<Four>;
  readonly clearDepth: Slot<[number]>;
  readonly colorMask: Slot<Four<boolean>>;
  readonly depthMask: Slot<[boolean]>;
  readonly stencilMasks: Slot<[number]>[];
  readonly depthFunc: Slot<[GLenum]>;
  readonly blendFunc: Slot<Four>;
  readonly blendEquation: Slot<[GLenum, GLenum]>;
  readonly polygonOffset: Slot<[factor: number, units: number, clamp: number]>;

  constructor(readonly gl: WebGL2RenderingContext) {
    this.capabilities = new Capabilities(gl);
    const indexed = (): OES_draw_buffers_indexed | null => this.capabilities.extension('OES_draw_buffers_indexed');
    const alive = <Kind extends object>(object: Kind | null): Kind | null =>
      this.deleted.has(object!) ? null : object;

    for (const name of SWITCHES) {
      const cap = gl[name];
      const slot = this.#add<[boolean]>(
        () => [gl.isEnabled(cap)],
        (on) => (on ? gl.enable(cap) : gl.disable(cap)),
        (buffer, on) => indexed()?.[on ? 'enableiOES' : 'disableiOES'](cap, buffer),
      );
      this.switches.set(cap, slot);
    }
    for (let unit = 0; unit < TEXTURE_UNITS; unit++) {
      const bindingOf = (name: GLenum) => (): [object | null] => {
        gl.activeTexture(gl.TEXTURE0 + unit);
        return [gl.getParameter(name) as object | null];
      };
      this.textures[unit] = this.#add(bindingOf(gl.TEXTURE_BINDING_2D), (texture) => {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D, alive(texture));
      });
      this.samplers[unit] = this.#add(bindingOf(gl.SAMPLER_BINDING), (sampler) => gl.bindSampler(unit, alive(sampler)));
    }
    this.activeTexture = this.#add([gl.ACTIVE_TEXTURE], (unit) => gl.activeTexture(unit));
    this.program = this.#add([gl.CURRENT_PROGRAM], (program) => gl.useProgram(alive(program)));
    this.vertexArray = this.#add([gl.VERTEX_ARRAY_BINDING], (array) => gl.bindVertexArray(alive(array)));
    this.scissor = this.#add([gl.SCISSOR_BOX], (...box) => gl.scissor(...box));
    this.clearColor = this.#add([gl.COLOR_CLEAR_VALUE], (...color) => gl.clearColor(...color));
    this.clearDepth = this.#add([gl.DEPTH_CLEAR_VALUE], (depth) => gl.clearDepth(depth));
    this.depthMask = this.#add([gl.DEPTH_WRITEMASK], (mask) => gl.depthMask(mask));
    this.depthFunc = this.#add([gl.DEPTH_FUNC], (comparison) => gl.depthFunc(comparison));
    this.stencilMasks = [
      this.#add([gl.STENCIL_WRITEMASK], (mask) => gl.stencilMaskSeparate(gl.FRONT, mask)),
      this.#add([gl.STENCIL_BACK_WRITEMASK], (mask) => gl.stencilMaskSeparate(gl.BACK, mask)),
    ];
    this.colorMask = this.#add(
      [gl.COLOR_WRITEMASK],
      (...mask) => gl.colorMask(...mask),
      (buffer, ...mask) => indexed()?.colorMaskiOES(buffer, ...mask),
    );
    this.blendFunc = this.#add(
      [gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB, gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA],
      (...factors) => gl.blendFuncSeparate(...factors),
      (buffer, ...factors) => indexed()?.blendFuncSeparateiOES(buffer, ...factors),
    );
    this.blendEquation = this.#add(
      [gl.BLEND_EQUATION_RGB, gl.BLEND_EQUATION_ALPHA],
      (...modes) => gl.blendEquationSeparate(...modes),
      (buffer, ...modes) => indexed()?.blendEquationSeparateiOES(buffer, ...modes),
    );
    this.polygonOffset = this.#add(
      () => {
        const clamps = this.capabilities.extension('EXT_polygon_offset_clamp');
        const [factor, units] = this.#read([gl.POLYGON_OFFSET_FACTOR, gl.POLYGON_OFFSET_UNITS]) as number[];
        return [factor, units, clamps ? (gl.getParameter(clamps.POLYGON_OFFSET_CLAMP_EXT) as number) : 0];
      },
      (...offset) => this.setPolygonOffset(...offset),
    );
  }

  /** Whether the call that is being made is the game's. */
  get gameCalls(): boolean {
    return this.beforeSet === null;
  }

  isOn(cap: GLenum): boolean {
    return this.switches.get(cap)!.ofBuffer(0)[0];
  }

  /** Whether greater depth is nearer. Where the test and the clear value disagree, the game's last clear tells. */
  get depthIsReversed(): boolean {
    const { gl, depthFunc, clearDepth } = this;
    const byTest = depthFunc.value === gl.GREATER || depthFunc.value === gl.GEQUAL;
    return byTest === (clearDepth.value === 0) ? byTest : (this.clearedDepth ?? clearDepth.value) === 0;
  }

  /** Whether the game masks alpha alone, which is how it keeps its canvas opaque. */
  get masksAlpha(): boolean {
    return this.writesColor && !this.colorMask.ofBuffer(0)[3];
  }

  get writesColor(): boolean {
    const mask = this.colorMask.ofBuffer(0);
    return mask[0] && mask[1] && mask[2];
  }

  /** The clamp is left out where the context has none. */
  setPolygonOffset(factor: number, units: number, clamp: number): void {
    const clamps = clamp !== 0 && this.capabilities.extension('EXT_polygon_offset_clamp');
    if (clamps) clamps.polygonOffsetClampEXT(factor, units, clamp);
    else this.gl.polygonOffset(factor, units);
  }

  /** Asks GL for everything, which stalls. */
  protected fill(): void {
    const { gl, beforeSet } = this;
    const clip = this.capabilities.extension('EXT_clip_control');
    const activeTexture = gl.getParameter(gl.ACTIVE_TEXTURE) as GLenum;
    this.beforeSet = () => false;
    for (const slot of this.#slots) slot.fill();
    this.beforeSet = beforeSet;
    gl.activeTexture(activeTexture);
    this.drawFramebuffer = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    this.readFramebuffer = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    this.viewport.set(this.#read([gl.VIEWPORT]) as number[]);
    this.clipOrigin = clip ? (gl.getParameter(clip.CLIP_ORIGIN_EXT) as GLenum) : 0;
    this.zeroToOneDepth = clip !== null && gl.getParameter(clip.CLIP_DEPTH_MODE_EXT) === clip.ZERO_TO_ONE_EXT;
  }

  /** `source` is a reader, or the parameters that hold the values. */
  #add<Values extends unknown[]>(
    source: GLenum[] | (() => Values),
    write: (...values: Values) => void,
    writeBuffer?: (buffer: number, ...values: Values) => void,
  ): Slot<Values> {
    const readParameters = (names: GLenum[]): Values => {
      const values = this.#read(names) as Values;
      const indexed = writeBuffer && this.capabilities.extension('OES_draw_buffers_indexed');
      const buffers = indexed ? (this.gl.getParameter(this.gl.MAX_DRAW_BUFFERS) as number) : 0;
      slot.perBuffer.length = 0;
      for (let buffer = 1; buffer < buffers; buffer++) {
        const own = this.#read(names, buffer) as Values;
        if (own.join() !== values.join()) slot.perBuffer[buffer] = own;
      }
      return values;
    };
    const slot = new Slot(this, Array.isArray(source) ? () => readParameters(source) : source, write, writeBuffer);
    this.#slots.push(slot);
    return slot;
  }

  #read(names: GLenum[], buffer?: number): unknown[] {
    return names.flatMap((name): unknown => {
      const value: unknown = buffer ? this.gl.getIndexedParameter(name, buffer) : this.gl.getParameter(name);
      return ArrayBuffer.isView(value) ? [...(value as Int32Array)] : value;
    });
  }
}
