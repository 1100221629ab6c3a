import { describe, expect, test } from 'vitest';
import { useKit } from '../support/browser.js';

describe.each(['newestThree', 'oldestThree'])('setBiasLayer under logarithmic depth in %s', (site) => {
  const inPage = useKit(undefined, site);

  test.each(['MeshBasicMaterial', 'MeshStandardMaterial'])(
    'the highest layer of %s shows, patched or not, as the layers change',
    async (kind) => {
      const rounds = [
        [0, 1, 2],
        [0, 8, 7],
        [1, 0, 0],
        [-1, -2, 0],
        [0, 0.5, -1],
      ];
      const shown = await inPage(
        (kind, rounds) => {
          const { THREE } = kit;
          const { canvas, gl, scene, camera, read } = kit.game();
          const renderer = new THREE.WebGLRenderer({ canvas, context: gl, logarithmicDepthBuffer: true });
          const materials = [0xff0000, 0x00ff00, 0x0000ff].map((color, at) => {
            const material = new THREE[kind]({ color: at === 0 ? color : 0xffffff });
            const geometry = new THREE.PlaneGeometry(12 - at, 12 - at, at + 1, at + 1);
            scene.add(new THREE.Mesh(geometry, material).rotateX(-1.1));
            return material;
          });
          const patch = (color) => (shader) =>
            (shader.fragmentShader = shader.fragmentShader.replace(
              '<dithering_fragment>',
              `$&\ngl_FragColor.rgb = ${color};`,
            ));
          // One is patched before it has a layer, and one after.
          Object.assign(materials[1], {
            onBeforeCompile: patch('vec3(0, 1, 0)'),
            customProgramCacheKey: () => 'green',
          });
          zanzo.setBiasLayer(renderer, materials[2], 2);
          materials[2].onBeforeCompile = patch('vec3(0, 0, 1)');
          return rounds.map((layers) => {
            layers.forEach((layer, at) => zanzo.setBiasLayer(renderer, materials[at], layer));
            renderer.render(scene, camera);
            return [...new Set(read(48, 30, 32, 12).flatMap((level, at) => (at % 4 < 3 && level > 100 ? at % 4 : [])))];
          });
        },
        kind,
        rounds,
      );
      expect(shown).toEqual(rounds.map((layers) => [layers.indexOf(Math.max(...layers))]));
    },
  );
});
