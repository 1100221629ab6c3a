import { mat4, vec3 } from 'gl-matrix';
import * as twgl from 'twgl.js';
import { DrawOrder, WeightedTransparency } from 'zanzo';
import { choice } from '../app/controls.js';
import { defineScene } from '../app/scene.js';
import code from '../snippets/glass.ts?raw';
import { compile } from '../world/program.js';
import { Renderer } from '../world/renderer.js';
import { COMET } from '../world/worlds.js';

const VERTEX = `uniform mat4 viewProjection, model;
out vec2 corner;
void main() {
  corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  gl_Position = viewProjection * model * vec4(corner * vec2(1.7, 1.2), 0.0, 1.0);
}`;

const fragment = (declarations: string, write: string): string => `${declarations}
in vec2 corner;
uniform vec3 tint;
void main() {
  vec4 glass = vec4(tint, max(abs(corner.x), abs(corner.y)) > 0.96 ? 0.9 : 0.5);
  ${write};
}`;

const TINTS = [
  [1, 0.25, 0.2],
  [0.2, 0.9, 0.4],
  [0.25, 0.5, 1],
];

export const scene = defineScene({
  caption: 'Panes that cross have no right order: unsorted is wrong, and sorted pops. Weighted blending needs none.',
  code,
  controls: { order: choice('weighted', ['unsorted', 'sorted', 'weighted']) },
  comparisons: [
    { name: 'Sorted and weighted', left: ['Sorted', { order: 'sorted' }], right: ['Weighted'] },
    { name: 'Unsorted and sorted', left: ['Unsorted', { order: 'unsorted' }], right: ['Sorted', { order: 'sorted' }] },
  ],
  layout: 'side-by-side',
  createView(gl, values) {
    const renderer = new Renderer(gl, COMET);
    const [order, weighted] = [new DrawOrder(gl), new WeightedTransparency(gl)];
    const blended = compile(gl, VERTEX, fragment('out vec4 color;', 'color = vec4(glass.rgb * glass.a, glass.a)'));
    const summed = compile(gl, VERTEX, fragment(weighted.glsl, 'zanzoTransparent(glass)'));
    const panes = TINTS.map((tint) => ({ tint, model: mat4.create() }));
    type Pane = (typeof panes)[number];
    const viewProjection = mat4.create();
    const center = vec3.create();

    function drawPane(pane: Pane): void {
      const program = values.order === 'weighted' ? summed : blended;
      gl.disable(gl.CULL_FACE);
      gl.useProgram(program.program);
      twgl.setUniforms(program, { viewProjection, ...pane });
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    }

    function drawAt(time: number): void {
      renderer.viewProjectionAt(viewProjection, time);
      panes.forEach(({ model }, index) => {
        mat4.rotateY(model, mat4.fromXRotation(model, 0.35), 0.6 * time + (index * 2 * Math.PI) / 3);
        mat4.translate(model, model, [0, 0.2 * (index - 1), 0.25]);
      });
      if (values.order === 'weighted')
        return weighted.render(
          () => renderer.draw(time),
          () => panes.forEach(drawPane),
        );
      renderer.draw(time);
      const distanceOf = ({ model }: Pane): number =>
        values.order === 'sorted' ? -mat4.getTranslation(center, model)[2] : 0;
      order.transparent(panes, distanceOf, drawPane);
    }

    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    return { draw: ({ time, sceneTime }) => drawAt(sceneTime(time)) };
  },
});
