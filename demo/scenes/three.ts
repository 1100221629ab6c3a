import * as THREE from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { AfterimagePass, GhostPass, MotionBlurPass } from 'zanzo/three';
import { choice, slider, toggle } from '../app/controls.js';
import { defineScene, type Page } from '../app/scene.js';
import { readFigure } from '../world/model-file.js';
import { Town } from '../world/town.js';
import { BLUE } from './trails.js';

function acceptDrops(town: Town, page: Page): void {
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
      (error: Error) => page.notify(`${file.name} could not be read: ${error.message}.`),
    );
  });
}

export const three = defineScene({
  caption: 'A three.js game, with MotionBlurPass in place of RenderPass. Drop a .glb file here to make it the runner.',
  controls: {
    shutter: slider(1, 0, 1, 0.01),
    budgeted: toggle(true),
    budget: slider(12, 1, 40, 0.5),
    effect: choice('none', ['none', 'trails', 'ghosts']),
  },
  contrast: { shutter: 0 },
  history: 0.2,
  create(gl, values, _, page) {
    const town = new Town();
    const { scene, camera } = town;
    const renderer = new THREE.WebGLRenderer({ canvas: gl.canvas, context: gl });
    renderer.shadowMap.enabled = true;
    renderer.toneMapping = THREE.NeutralToneMapping;
    const blur = new MotionBlurPass(scene, camera);
    const ghosts = new GhostPass(scene, camera, town.runner, { count: 3, spacing: 0.04, tint: BLUE });
    const trails = new AfterimagePass({ mix: 'lighten' });
    const composer = new EffectComposer(renderer);
    for (const pass of [blur, ghosts, trails, new OutputPass()]) composer.addPass(pass);
    acceptDrops(town, page);

    return {
      reset: () => [blur, ghosts, trails].forEach((pass) => pass.reset()),
      draw({ time, delta }, sceneTime) {
        const { width, height } = gl.canvas;
        // The page shares its context with other drawing, which a game would not.
        renderer.resetState();
        renderer.setViewport(0, 0, width, height);
        composer.setSize(width, height);
        camera.aspect = width / height;
        camera.updateProjectionMatrix();
        blur.set({ shutter: values.shutter, budget: values.budgeted ? values.budget : Infinity });
        ghosts.enabled = values.effect === 'ghosts';
        trails.enabled = values.effect === 'trails';
        town.pose(sceneTime(time));
        composer.render(delta);
        renderer.resetState();
      },
      status() {
        const { subframes, inBetweens, motion } = blur.stats;
        return `motion ${motion.toFixed(0)} px, renders: ${subframes}${inBetweens ? ' with in-betweens' : ''}`;
      },
    };
  },
});
