import type { DrawCall, DrawScene } from './draw-call.js';
import { SceneBuffer } from './scene-buffer.js';
import type { BufferSettings } from './scene-settings.js';
import { Target } from './target.js';
import { Underlay } from './underlay.js';

/** Draws a scene once, away from the destination. */
export class StandIn {
  readonly scene: SceneBuffer;
  readonly target: Target;
  readonly #call: DrawCall;
  readonly #underlay: Underlay;
  readonly #view = { framebuffer: null! as WebGLFramebuffer };

  constructor(call: DrawCall) {
    this.#call = call;
    this.scene = new SceneBuffer(call);
    this.target = new Target(call.device);
    this.#underlay = new Underlay(call);
  }

  open(settings: BufferSettings): void {
    const { framebuffer, surface: outer } = this.#call.destination;
    const { scene, target } = this;
    // Another pass's picture passes through in its own format, as rounding it would stall a fade.
    scene.prepare(settings, false, outer.holdsPicture ? outer.format! : undefined);
    scene.surface.holdsPicture = outer.holdsPicture;
    scene.adopt(target);
    if (outer.holdsPicture) {
      this.#underlay.capture(framebuffer, outer);
      this.#underlay.openIn(scene, target);
    } else {
      scene.openBlank(target);
    }
  }

  draw(draw: DrawScene, framebuffer = this.scene.framebufferFor(this.target)): void {
    this.#view.framebuffer = framebuffer;
    this.#call.drawScene(draw, this.#view);
  }

  close(keepDepth: boolean): WebGLTexture | null {
    this.scene.close(this.target);
    if (keepDepth) this.scene.keepDepth(this.scene.framebufferFor(this.target));
    return this.target.texture;
  }
}
