import { MotionBlurPass } from 'zanzo/three';
import { camera, composer, scene } from './game.js';

// In place of new RenderPass(scene, camera):
composer.addPass(
  new MotionBlurPass(scene, camera, {
    exposure: 0.03,
  }),
);
