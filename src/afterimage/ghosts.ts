import clear from '../../glsl/clear.frag?raw';
import ghost from '../../glsl/ghost.frag?raw';
import { between, validate, FUNCTION, wholeBetween } from '../checks.js';
import { BOUNDS, type Bounds, narrowTo } from '../gl/output/bounds.js';
import { colorShader } from '../gl/color-shader.js';
import type { SceneView } from '../gl/pass-context.js';
import { blendOver, testDepth } from '../gl/state/overrides.js';
import { OffscreenScene } from '../gl/offscreen/offscreen-scene.js';
import { BUFFER_FIELDS, type BufferSettings } from '../gl/offscreen/settings.js';
import { Program } from '../gl/program.js';
import { RenderTarget } from '../gl/render-target.js';
import type { Schema } from '../options.js';
import { Pass } from '../pass.js';
import { checkFrame, type Frame } from '../time/frame-clock.js';
import { type Rgb, TINT } from './settings.js';

export interface GhostSettings {
  /** How many copies follow the object, 0 to 64. Default 4. */
  count: number;
  /** Seconds from one copy to the next. Default 0.05. */
  spacing: number;
  /** Of the newest copy; it falls evenly toward 0 for the older ones. Default 0.5. */
  opacity: number;
  /** The copies' colour. Default null, the object's own. */
  tint: Rgb | null;
}

export type GhostsOptions = Partial<GhostSettings & BufferSettings>;

/** What the draw function gets. It is one object, reused. */
export interface Ghost extends SceneView {
  /** Draw the object, and nothing else, as it was at this time. */
  readonly time: number;
  /** 1 for the newest copy. 0 is the live object, which is drawn unseen to find where it hides its ghosts. */
  readonly index: number;
}

export interface GhostsFrame extends Frame {
  /** The window pixels that the object and all its ghosts stay inside. The pass then works on those alone. */
  bounds?: Bounds;
}

export interface GhostsStats {
  /** The copies drawn: fewer than `count` soon after `reset()`. */
  ghosts: number;
  /** GPU memory held. */
  bytes: number;
}

export const GHOST_FIELDS: Schema<GhostSettings>['fields'] = {
  count: [4, wholeBetween(0, 64)],
  spacing: [0.05, between(0, 10, 'seconds')],
  opacity: [0.5, between(0, 1)],
  tint: [null, TINT],
};

const OWNER = 'Ghosts';
const SCHEMA = { fields: { ...GHOST_FIELDS, ...BUFFER_FIELDS } };

/** Each option is also a property, which can be set between frames. */
export interface Ghosts extends GhostSettings, BufferSettings {}

/** Distinct copies of one object at earlier times, laid over a scene that is already drawn. */
export class Ghosts extends Pass<GhostSettings & BufferSettings, GhostsStats> {
  readonly #scene = new OffscreenScene(this.context);
  readonly #live = new RenderTarget(this.context.resources);
  readonly #past = new RenderTarget(this.context.resources);
  readonly #shader = colorShader(this.context, ghost);
  readonly #clear = new Program(this.context.resources, clear);
  readonly #variant = { FINAL: false, DEPTH: false };
  readonly #uniforms = {
    ghost: null as WebGLTexture | null,
    ghostDepth: null as WebGLTexture | null,
    live: null as WebGLTexture | null,
    tint: new Float32Array(4),
    opacity: 0,
    farDepth: 1,
  };
  readonly #ghost = { time: 0, index: 0, framebuffer: null! as WebGLFramebuffer };
  /** No ghost is older than this. NaN stands for the next frame's time. */
  #since = -Infinity;
  #bounded = false;

  constructor(gl: WebGL2RenderingContext, options: GhostsOptions = {}) {
    super(OWNER, gl, SCHEMA, options, { ghosts: 0, bytes: 0 });
  }

  /** Call it after the scene is drawn. The depth buffer of the bound framebuffer hides the ghosts, and is left as it is. */
  render(frame: GhostsFrame, drawObject: (ghost: Ghost) => void): void {
    checkFrame(OWNER, frame);
    if (frame.bounds !== undefined) validate(OWNER, 'bounds', frame.bounds, BOUNDS);
    validate(OWNER, 'draw', drawObject, FUNCTION);
    this.context.run(this.settings, this.#drawGhosts, frame, drawObject);
  }

  /** Starts afresh, as after a teleport: no ghost shows a time before the next frame. */
  reset(): void {
    this.#since = NaN;
  }

  readonly #drawGhosts = ({ time, bounds }: GhostsFrame, drawObject: (ghost: Ghost) => void): void => {
    const { output, resources, state } = this.context;
    const settings = this.settings;
    const { count, spacing, opacity, tint } = settings;
    const uniforms = this.#uniforms;
    // Also when the game's clock starts over.
    if (!(this.#since <= time)) this.#since = time;
    this.#bounded = bounds !== undefined;
    const inView = !bounds || narrowTo(output, bounds);
    const shown = inView ? Math.min(count, Math.floor((time - this.#since) / spacing) || 0) : 0;

    this.#scene.prepare(settings, true);
    this.#scene.adopt(this.#live);
    this.#scene.adopt(this.#past);
    this.#variant.DEPTH = this.#scene.info.depth;
    uniforms.farDepth = state.copyOf(resources.gl.DEPTH_CLEAR_VALUE);
    if (tint) uniforms.tint.set(tint);
    uniforms.tint[3] = tint ? 1 : 0;
    if (shown > 0) uniforms.live = this.#drawCopy(drawObject, this.#live, time, 0);

    for (let index = shown; index > 0; index--) {
      uniforms.ghost = this.#drawCopy(drawObject, this.#past, time - index * spacing, index);
      uniforms.ghostDepth = this.#scene.readDepth(this.#past);
      uniforms.opacity = opacity * (1 - (index - 1) / count);
      this.#layOver();
    }
    this.report.ghosts = shown;
  };

  #drawCopy(
    drawObject: (ghost: Ghost) => void,
    target: RenderTarget,
    time: number,
    index: number,
  ): WebGLTexture | null {
    const ghost = this.#ghost;
    ghost.time = time;
    ghost.index = index;
    ghost.framebuffer = this.#openBlank(target);
    this.context.drawScene(drawObject, ghost);
    this.#scene.close(target);
    return target.texture;
  }

  #openBlank(target: RenderTarget): WebGLFramebuffer {
    const { resources, state } = this.context;
    if (!this.#bounded || this.#scene.info.stencil) return this.#scene.openBlank(target);
    const framebuffer = this.#scene.open(target);
    testDepth(state, resources.gl.ALWAYS);
    this.#clear.draw(this.#variant, this.#uniforms);
    return framebuffer;
  }

  #layOver(): void {
    const { output, resources, state } = this.context;
    const { gl } = resources;
    output.bind(output.framebuffer);
    testDepth(state, state.depthIsReversed ? gl.GEQUAL : gl.LEQUAL);
    blendOver(state);
    gl.depthMask(false);
    this.#shader.draw(this.#variant, this.#uniforms);
    gl.depthMask(true);
    gl.disable(gl.BLEND);
  }
}
