import * as THREE from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { AfterimagePass, GhostPass, MotionBlurPass } from 'zanzo/three';
import { defineScene, type Page } from '../app/scene.js';
import code from '../snippets/three.ts?raw';
import { readFigure } from '../world/model-file.js';
import { Town } from '../world/town.js';
import { OFF_AND_ON, reportOn } from './blur-parts.js';
import { blurOptions, LONG_EXPOSURE, OPTIONAL_BUDGET, THREE_CONTROLS, threeHistory } from './three-parts.js';
import { BLUE } from './trail-parts.js';

const town = new Town();

function acceptDrops(page: Page): void {
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    readFigure(file).then(
      (figure) => {
        town.setFigure(figure);
        page.notify('');
        page.redraw();
      },
      (error: Error) => page.notify(error.message),
    );
  });
}

export const scene = defineScene({
  caption:
    'MotionBlurPass stands where RenderPass was. It renders the scene once, and finds the motion of the camera, the objects and the bones by itself. A budget in Controls adds real sub-frames. Drop a .glb file on this page to make it the runner.',
  code,
  controls: THREE_CONTROLS,
  shared: OPTIONAL_BUDGET,
  comparisons: [OFF_AND_ON, LONG_EXPOSURE],
  layout: 'wipe',
  history: threeHistory,
  start: acceptDrops,
  createView(gl, values, shared) {
    const { camera } = town;
    const renderer = new THREE.WebGLRenderer({ canvas: gl.canvas, context: gl });
    renderer.shadowMap.enabled = true;
    renderer.toneMapping = THREE.NeutralToneMapping;
    const blur = new MotionBlurPass(town.scene, camera);
    const ghosts = new GhostPass(town.scene, camera, town.runner, { count: 3, spacing: 0.04, tint: BLUE });
    const trails = new AfterimagePass({ mix: 'lighten' });
    const composer = new EffectComposer(renderer);
    for (const pass of [blur, ghosts, trails, new OutputPass()]) composer.addPass(pass);

    return {
      reset: () => [blur, ghosts, trails].forEach((pass) => pass.reset()),
      draw({ time, delta, sceneTime }) {
        const { width, height } = gl.canvas;
        renderer.setViewport(0, 0, width, height);
        composer.setSize(width, height);
        camera.aspect = width / height;
        camera.updateProjectionMatrix();
        blur.set(blurOptions(values, shared));
        ghosts.enabled = values.effect === 'ghosts';
        trails.enabled = values.effect === 'trails';
        town.pose(sceneTime(time));
        composer.render(delta);
      },
      ...reportOn(() => blur.stats),
    };
  },
});
