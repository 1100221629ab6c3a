import { SRGBColorSpace, type Texture } from 'three';
import present from '../../glsl/present.frag?raw';
import type { Host } from './host.js';
import type { Encoding, Output } from './output.js';
import { COLOR_FUNCTIONS, ScreenProgram } from './screen-program.js';

/**
 * The encoding of a pass from the picture in `source` to `output`. In three's composer only `OutputPass` encodes, so
 * values go out as they are. pmndrs's composer expects its last pass to encode.
 */
export function encodingBetween(host: Host, source: Output, output: Output, inPmndrs: boolean): Encoding {
  const encodes = inPmndrs && !output.encoding.LINEAR_OUTPUT && host.renderer.outputColorSpace === SRGBColorSpace;
  const { LINEAR_INPUT } = source.encoding;
  return { ...output.encoding, LINEAR_INPUT, LINEAR_OUTPUT: LINEAR_INPUT && !encodes, UNCLAMPED: source.isFloat };
}

/** Copies a finished picture to the output, by glsl/present.frag. */
export class Present {
  readonly #program: ScreenProgram<{ picture: Texture | null; scene: Texture | null; leastAlpha: number }>;

  constructor(host: Host) {
    this.#program = new ScreenProgram(host, COLOR_FUNCTIONS + present, { picture: null, scene: null, leastAlpha: 0 });
  }

  /** Inside `Host.drawing`. `scene` gives its alpha to a picture of added light, and `inPlace` skips pixels without a trail. */
  draw(
    output: Output,
    encoding: Encoding,
    picture: Texture | null,
    scene: Texture | null = null,
    inPlace = false,
  ): void {
    Object.assign(this.#program.uniforms, { picture, scene });
    output.bind();
    this.#program.draw({ ...encoding, FINAL: true, UNDER: false, ALPHA_FROM_SCENE: scene !== null, IN_PLACE: inPlace });
  }
}
