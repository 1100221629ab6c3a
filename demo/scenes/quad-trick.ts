import * as twgl from 'twgl.js';
import { Afterimage } from 'zanzo';
import { choice, slider } from '../app/controls.js';
import { defineScene } from '../app/scene.js';
import code from '../snippets/quad-trick.ts?raw';
import { compile, FULL_SCREEN } from '../world/program.js';
import { Renderer } from '../world/renderer.js';
import { COMET } from '../world/worlds.js';
import { COMET_LAP } from './trail-parts.js';

const BACKGROUND = [0.1, 0.11, 0.14, 1] as const;

export const scene = defineScene({
  caption:
    'The usual trick draws a translucent quad in place of the clear. On an 8-bit canvas the last steps of the fade round to nothing, so a stain stays for good. Set the speed to 0 and wait.',
  code,
  controls: { method: choice('Afterimage', ['quad', 'Afterimage']) },
  shared: { opacity: slider(0.04, 0.01, 0.3, 0.01) },
  comparisons: [{ name: 'Quad and Afterimage', left: ['Translucent quad', { method: 'quad' }], right: ['Afterimage'] }],
  layout: 'side-by-side',
  history: () => COMET_LAP,
  createView(gl, values, shared) {
    const renderer = new Renderer(gl, COMET);
    const trails = new Afterimage(gl, { background: BACKGROUND });
    const quad = compile(gl, FULL_SCREEN, 'uniform vec4 paint; out vec4 color; void main() { color = paint; }');
    /** A canvas that is new or resized needs one opaque quad. */
    let paintedSize = '';

    function drawQuad(): void {
      const size = `${gl.canvas.width}×${gl.canvas.height}`;
      gl.clear(gl.DEPTH_BUFFER_BIT);
      gl.disable(gl.DEPTH_TEST);
      gl.enable(gl.BLEND);
      gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE);
      gl.useProgram(quad.program);
      twgl.setUniforms(quad, { paint: [...BACKGROUND.slice(0, 3), size === paintedSize ? shared.opacity : 1] });
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      gl.disable(gl.BLEND);
      paintedSize = size;
    }

    return {
      reset() {
        trails.reset();
        paintedSize = '';
      },
      draw(frame) {
        const drawCube = (): void => renderer.drawActors(COMET.movers, frame.sceneTime(frame.time));
        // The pace that the quad has at 60 Hz.
        trails.halfLife = -1 / (60 * Math.log2(1 - shared.opacity));
        if (values.method === 'Afterimage') return trails.render(frame, drawCube);
        drawQuad();
        drawCube();
      },
    };
  },
});
