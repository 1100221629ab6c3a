import * as twgl from 'twgl.js';
import { Afterimage } from 'zanzo';
import { defineScene } from '../app/scene.js';
import { compile } from '../world/program.js';
import { FADE_CONTROLS, fadeOptions, reporting } from './trails.js';

const SPARKS = 600;

const VERTEX = `uniform float time;
uniform vec2 size;
out vec3 glow;
void main() {
  vec3 seed = fract(float(gl_VertexID) * vec3(0.8191725, 0.6710436, 0.5497005));
  float age = 2.4 * fract(time / 2.4 + seed.x);
  float angle = 1.1 * (seed.y - 0.5) + 0.3 * sin(2.0 * (time - age));
  vec2 position = (0.9 + 0.8 * seed.z) * vec2(sin(angle), cos(angle)) * age - vec2(0.0, 0.8 + 0.45 * age * age);
  gl_Position = vec4(position * size.y / size, 0.0, 1.0);
  gl_PointSize = size.y / 45.0;
  glow = mix(vec3(1.0, 0.6, 0.2), vec3(0.9, 0.15, 0.05), age / 2.4) * 0.55 * (1.0 - age / 2.4);
}`;

const FRAGMENT = `in vec3 glow;
out vec4 color;
void main() {
  color = vec4(glow * (1.0 - smoothstep(0.0, 0.5, length(gl_PointCoord - 0.5))), 0.0);
}`;

export const sparks = defineScene({
  caption: 'Additive sparks build up over their own trails, and burn white where they crowd.',
  controls: FADE_CONTROLS,
  contrast: { halfLife: 0 },
  history: 1,
  create(gl, values) {
    const program = compile(gl, VERTEX, FRAGMENT);
    const trails = new Afterimage(gl, { background: [0.03, 0.03, 0.07, 1] });
    return {
      ...reporting(trails),
      draw(frame, sceneTime) {
        trails.set(fadeOptions(values));
        gl.enable(gl.BLEND);
        gl.blendFunc(gl.ONE, gl.ONE);
        trails.render(frame, () => {
          gl.useProgram(program.program);
          twgl.setUniforms(program, { time: sceneTime(frame.time), size: [gl.canvas.width, gl.canvas.height] });
          gl.drawArrays(gl.POINTS, 0, SPARKS);
        });
      },
    };
  },
});
