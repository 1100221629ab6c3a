import * as twgl from 'twgl.js';
import { Afterimage } from 'zanzo';
import { slider } from '../app/controls.js';
import { defineScene } from '../app/scene.js';
import { compile, FULL_SCREEN } from '../world/program.js';
import { Renderer } from '../world/renderer.js';
import { COMET } from '../world/worlds.js';
import { reporting } from './trails.js';

const BACKGROUND = [0.1, 0.11, 0.14, 1] as const;

export const quadTrick = defineScene({
  caption:
    'Left: a translucent quad on an 8-bit canvas leaves a ghost for good. Right: Afterimage, at the pace that the quad has at 60 Hz.',
  controls: { opacity: slider(0.04, 0.01, 0.3, 0.01) },
  contrast: { opacity: 0.1 },
  history: 3,
  create(gl, values) {
    const renderer = new Renderer(gl, COMET);
    const trails = new Afterimage(gl, { background: BACKGROUND });
    const quad = compile(gl, FULL_SCREEN, 'uniform vec4 paint; out vec4 color; void main() { color = paint; }');
    const preserved = twgl.createFramebufferInfo(gl, undefined, 1, 1);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    let fresh = true;

    function drawOldWay(width: number, height: number, drawCube: () => void): void {
      if (preserved.width !== width || preserved.height !== height) {
        twgl.resizeFramebufferInfo(gl, preserved, undefined, width, height);
        fresh = true;
      }
      twgl.bindFramebufferInfo(gl, preserved);
      gl.clear(gl.DEPTH_BUFFER_BIT);
      gl.disable(gl.DEPTH_TEST);
      gl.enable(gl.BLEND);
      gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE);
      gl.useProgram(quad.program);
      twgl.setUniforms(quad, { paint: [...BACKGROUND.slice(0, 3), fresh ? 1 : values.opacity] });
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      gl.disable(gl.BLEND);
      fresh = false;
      drawCube();
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
      gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    }

    return {
      ...reporting(trails),
      reset() {
        trails.reset();
        fresh = true;
      },
      draw(frame, sceneTime) {
        const { width, height } = gl.canvas;
        const half = Math.ceil(width / 2);
        const drawCube = (): void => renderer.drawActors(COMET.movers, sceneTime(frame.time));
        renderer.aspect = half / height;
        drawOldWay(half, height, drawCube);
        gl.viewport(half, 0, width - half, height);
        trails.halfLife = -1 / (60 * Math.log2(1 - values.opacity));
        trails.render(frame, drawCube);
        gl.viewport(0, 0, width, height);
      },
    };
  },
});
