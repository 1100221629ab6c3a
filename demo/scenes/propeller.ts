import * as twgl from 'twgl.js';
import { bake, MotionBlur } from 'zanzo';
import { slider } from '../app/controls.js';
import { defineScene } from '../app/scene.js';
import { compile } from '../world/program.js';

const SKY = [0.5, 0.68, 0.9, 1] as const;

const VERTEX = `uniform vec2 center, radius;
uniform float angle;
out vec2 place;
void main() {
  place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  gl_Position = vec4(center + radius * (mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * place), 0.0, 1.0);
}`;

const BLADES = `in vec2 place;
out vec4 color;
void main() {
  float radius = length(place);
  float across = radius * (mod(atan(place.y, place.x), 2.0944) - 1.0472);
  if (radius > 0.14 && abs(across) > 0.13 * sqrt(max(1.0 - pow(abs(radius - 0.52) / 0.45, 2.0), 0.0))) discard;
  color = vec4(radius < 0.14 ? vec3(0.92) : radius > 0.8 ? vec3(1.0, 0.8, 0.2) : vec3(0.85, 0.3, 0.25), 1.0);
}`;

const SPRITE =
  'in vec2 place; uniform sampler2D baked; out vec4 color; void main() { color = texture(baked, 0.5 + 0.5 * place); }';

export const propeller = defineScene({
  caption:
    'Left: a live propeller, drawn 32 times a frame. Right: the same blur, baked once and drawn as one turning sprite.',
  controls: { turnsPerSecond: slider(14, 0, 60, 1) },
  contrast: { turnsPerSecond: 40 },
  create(gl, values) {
    const [blades, sprite] = [BLADES, SPRITE].map((fragment) => compile(gl, VERTEX, fragment));
    const blur = new MotionBlur(gl, { exposure: 1 / 120, subframes: 32 });
    let baked: WebGLTexture | null = null;
    let bakedSpeed = NaN;

    function drawSquare(program: twgl.ProgramInfo, uniforms: object): void {
      gl.useProgram(program.program);
      twgl.setUniforms(program, uniforms);
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    }

    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    return {
      draw(frame, sceneTime) {
        const angleAt = (time: number): number => 2 * Math.PI * ((values.turnsPerSecond * sceneTime(time)) % 1);
        const speed = Number((2 * Math.PI * values.turnsPerSecond * (sceneTime(1) - sceneTime(0))).toFixed(3));
        gl.enable(gl.BLEND);
        if (speed !== bakedSpeed) {
          gl.deleteTexture(baked);
          baked = bake(gl, { width: 512, height: 512, exposure: 1 / 120, subframes: 64 }, (sub) =>
            drawSquare(blades, { center: [0, 0], radius: [1, 1], angle: speed * sub.time }),
          );
          bakedSpeed = speed;
        }

        const { width, height } = gl.canvas;
        const size = Math.min(width / 2.1, height * 0.85);
        const radius = [size / width, size / height];
        blur.render(frame, (sub) => {
          gl.clearColor(...SKY);
          gl.clear(gl.COLOR_BUFFER_BIT);
          drawSquare(blades, { center: [-0.5, 0], radius, angle: angleAt(sub.time) });
        });
        drawSquare(sprite, { center: [0.5, 0], radius, angle: angleAt(frame.time), baked });
      },
      status: () => '32 draws beside 1',
    };
  },
});
