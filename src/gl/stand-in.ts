import type { PassContext, DrawScene } from './pass-context.js';
import { OffscreenScene } from './offscreen/offscreen-scene.js';
import type { BufferSettings } from './offscreen/settings.js';
import { RenderTarget } from './render-target.js';
import { SceneCopy } from './offscreen/scene-copy.js';

/** Draws a scene once, away from the destination. */
export class StandIn {
  readonly scene: OffscreenScene;
  readonly target: RenderTarget;
  readonly #context: PassContext;
  readonly #underlay: SceneCopy;
  readonly #view = { framebuffer: null! as WebGLFramebuffer };

  constructor(context: PassContext) {
    this.#context = context;
    this.scene = new OffscreenScene(context);
    this.target = new RenderTarget(context.resources);
    this.#underlay = new SceneCopy(context);
  }

  open(settings: BufferSettings): void {
    const { framebuffer, info: outer } = this.#context.output;
    const { scene, target } = this;
    // Another pass's picture passes through in its own format, as rounding it would stall a fade.
    scene.prepare(settings, false, outer.holdsPicture ? outer.format! : undefined);
    scene.info.holdsPicture = outer.holdsPicture;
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
    this.#context.drawScene(draw, this.#view);
  }

  close(keepDepth: boolean): WebGLTexture | null {
    this.scene.close(this.target);
    if (keepDepth) this.scene.keepDepth(this.scene.framebufferFor(this.target));
    return this.target.texture;
  }
}
