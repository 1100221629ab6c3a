import {
  type BLEND_MODES,
  Color,
  type ColorSource,
  Geometry,
  GlProgram,
  Matrix,
  Shader,
  State,
  type Texture,
  type WebGLRenderer,
} from 'pixi.js';
import fragment from '../../glsl/pixi-trail.frag?raw';
import vertex from '../../glsl/pixi-trail.vert?raw';

/** Where PixiJS looks for the projection, transform and colour of the running render. */
const GLOBAL_UNIFORMS = 100;

/** Shows a trail by the engine's own means, so that masks, filters and alpha around it apply. */
export class TrailQuad {
  /** From the corners of the textures, 0 to 1, to the container's space. */
  readonly toLocal = new Matrix();
  readonly #geometry = new Geometry({ attributes: { aCorner: [0, 0, 1, 0, 0, 1, 1, 1] }, topology: 'triangle-strip' });
  readonly #state = State.for2d();
  readonly #shader: Shader;

  constructor(history: Texture, live: Texture) {
    const trail = {
      uToLocal: { value: this.toLocal, type: 'mat3x3<f32>' },
      uTint: { value: new Float32Array(4), type: 'vec4<f32>' },
      uAdds: { value: 0, type: 'f32' },
    };
    const resources = { trail, uHistory: history.source, uLive: live.source };
    this.#shader = new Shader({ glProgram: GlProgram.from({ vertex, fragment, name: 'zanzo-trail' }), resources });
  }

  draw(renderer: WebGLRenderer, blendMode: BLEND_MODES, tint: ColorSource | null): void {
    const shader = this.#shader;
    const { uniforms } = shader.resources.trail as { uniforms: { uTint: Float32Array; uAdds: number } };
    Color.shared.setValue(tint ?? 0).toArray(uniforms.uTint);
    uniforms.uTint[3] = Number(tint !== null);
    uniforms.uAdds = Number(blendMode === 'add' || blendMode === 'screen');
    shader.groups[GLOBAL_UNIFORMS] = renderer.globalUniforms.bindGroup;
    this.#state.blendMode = blendMode;
    renderer.encoder.draw({ geometry: this.#geometry, shader, state: this.#state });
  }

  destroy(): void {
    this.#shader.destroy();
    this.#geometry.destroy(true);
  }
}
