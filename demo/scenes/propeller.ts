import * as twgl from 'twgl.js';
import { bake, MotionBlur } from 'zanzo';
import { choice, slider } from '../app/controls.js';
import { defineScene } from '../app/scene.js';
import code from '../snippets/propeller.ts?raw';
import { compile } from '../world/program.js';
import { describeBlur } from './blur-parts.js';

const SHUTTER = { exposure: 1 / 120, subframes: 32 };
const SKY = [0.21, 0.42, 0.79, 1] as const;

const VERTEX = `uniform vec2 radius;
uniform float angle;
out vec2 place;
void main() {
  place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  gl_Position = vec4(radius * (mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * place), 0.0, 1.0);
}`;

const BLADES = `in vec2 place;
out vec4 color;
void main() {
  float radius = length(place);
  float across = radius * (mod(atan(place.y, place.x), 2.0944) - 1.0472);
  if (radius > 0.14 && abs(across) > 0.13 * sqrt(max(1.0 - pow(abs(radius - 0.52) / 0.45, 2.0), 0.0))) discard;
  color = vec4(radius < 0.14 ? vec3(0.83) : radius > 0.8 ? vec3(1.0, 0.6, 0.03) : vec3(0.69, 0.07, 0.05), 1.0);
}`;

const SPRITE =
  'in vec2 place; uniform sampler2D baked; out vec4 color; void main() { color = texture(baked, 0.5 + 0.5 * place); }';

export const scene = defineScene({
  caption:
    'A steady spin has the same blur in every frame. So bake the blur into a texture once, and turn that as a sprite. Blended in linear light, it matches the live blur.',
  code,
  controls: { method: choice('baked', ['live', 'baked']) },
  shared: { turnsPerSecond: slider(14, 0, 60, 1) },
  comparisons: [{ name: 'Live and baked', left: ['Live blur', { method: 'live' }], right: ['Baked sprite'] }],
  layout: 'side-by-side',
  createView(gl, values, shared) {
    const [blades, sprite] = [BLADES, SPRITE].map((fragment) => compile(gl, VERTEX, fragment));
    // With one sub-frame it is only the linear buffer that the sprite is blended in.
    const blur = new MotionBlur(gl, { ...SHUTTER, input: 'linear', output: 'display' });
    let baked: WebGLTexture | null = null;
    let bakedSpin = NaN;

    function drawSquare(program: twgl.ProgramInfo, uniforms: object): void {
      gl.useProgram(program.program);
      twgl.setUniforms(program, uniforms);
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    }

    /** `spin` is in radians a second. */
    function bakeFor(spin: number): void {
      if (spin === bakedSpin) return;
      gl.deleteTexture(baked);
      baked = bake(gl, { ...SHUTTER, width: 512, height: 512, input: 'linear' }, (sub) =>
        drawSquare(blades, { radius: [1, 1], angle: spin * sub.time }),
      );
      bakedSpin = spin;
    }

    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    return {
      draw(frame) {
        const isLive = values.method === 'live';
        const { width, height } = gl.canvas;
        const radius = [width, height].map((side) => (0.95 * Math.min(width, height)) / side);
        if (!isLive) bakeFor(2 * Math.PI * shared.turnsPerSecond * frame.speed);
        blur.subframes = isLive ? SHUTTER.subframes : 1;
        blur.render(frame, (sub) => {
          const angle = 2 * Math.PI * ((shared.turnsPerSecond * frame.sceneTime(sub.time)) % 1);
          gl.clearColor(...SKY);
          gl.clear(gl.COLOR_BUFFER_BIT);
          drawSquare(isLive ? blades : sprite, { radius, angle, baked });
        });
      },
      status: () => describeBlur(blur.stats),
    };
  },
});
