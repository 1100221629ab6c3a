import { FUNCTION, validate } from '../checks.js';
import { BUFFER_FIELDS, type BufferSettings } from '../gl/offscreen/settings.js';
import { BOUNDS } from '../gl/output/bounds.js';
import { Pass } from '../pass.js';
import { checkFrame } from '../time/frame-clock.js';
import { type Ghost, GhostRenderer, type GhostsFrame } from './ghost-renderer.js';
import { GHOST_FIELDS, type GhostSettings } from './ghost-settings.js';

export type GhostsOptions = Partial<GhostSettings & BufferSettings>;

export interface GhostsStats {
  /** The copies drawn: fewer than `count` soon after `reset()`. */
  ghosts: number;
  /** GPU memory held. */
  bytes: number;
}

const OWNER = 'Ghosts';
const SCHEMA = { fields: { ...GHOST_FIELDS, ...BUFFER_FIELDS } };

/** Each option is also a property, which can be set between frames. */
export interface Ghosts extends GhostSettings, BufferSettings {}

/** Distinct copies of one object at earlier times, laid over a scene that is already drawn. */
export class Ghosts extends Pass<GhostSettings & BufferSettings, GhostsStats> {
  readonly #renderer = new GhostRenderer(this.context);

  constructor(gl: WebGL2RenderingContext, options: GhostsOptions = {}) {
    super(OWNER, gl, SCHEMA, options, { ghosts: 0, bytes: 0 });
  }

  /** Call it after the scene is drawn. The depth buffer of the bound framebuffer hides the ghosts, and is left as it is. */
  render(frame: GhostsFrame, drawObject: (ghost: Ghost) => void): void {
    checkFrame(OWNER, frame);
    if (frame.bounds !== undefined) validate(OWNER, 'bounds', frame.bounds, BOUNDS);
    validate(OWNER, 'draw', drawObject, FUNCTION);
    this.context.run(this.settings, () => (this.report.ghosts = this.#renderer.draw(this.settings, frame, drawObject)));
  }

  /** Starts afresh, as after a teleport: no ghost shows a time before the next frame. */
  reset(): void {
    this.#renderer.reset();
  }
}
