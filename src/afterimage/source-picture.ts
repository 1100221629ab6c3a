import fitSource from '../../glsl/fit-source.frag?raw';
import { Attachment } from '../gl/attachment.js';
import { ColorProgram } from '../gl/color-program.js';
import type { PassContext } from '../gl/pass-context.js';
import type { Floats, Texture } from '../gl/program.js';
import type { RenderTarget } from '../gl/render-target.js';
import { sizeOfSource, SourceUploader } from '../gl/source-uploader.js';

/** Makes a frame out of a canvas, a video or an image. */
export class SourcePicture {
  readonly #context: PassContext;
  readonly #uploader: SourceUploader;
  readonly #image: Attachment;
  readonly #program: ColorProgram<{ source: Texture; viewport: Floats }>;

  constructor(context: PassContext) {
    const { resources } = (this.#context = context);
    this.#uploader = new SourceUploader(resources);
    this.#image = new Attachment(resources);
    this.#program = new ColorProgram(context, fitSource);
  }

  upload(source: TexImageSource): void {
    this.#uploader.upload(source, this.#image.ensure('rgba8', sizeOfSource(this.#context.owner, source)));
  }

  /** Stretches what was uploaded over the viewport's part of `target`. */
  drawInto(target: RenderTarget, viewport: Floats): Texture {
    const { encoding, output } = this.#context;
    output.bind(target.ensure(encoding.sceneFormat(), output).framebuffer);
    this.#program.draw({ source: this.#image.handle, viewport }, {}, true);
    return target.texture;
  }
}
