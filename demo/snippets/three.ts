import { MotionBlurPass } from 'zanzo/three';
import { camera, composer, scene } from './game.js';

// In place of new RenderPass(scene, camera):
const blur = new MotionBlurPass(scene, camera);
composer.addPass(blur);

// For longer streaks: blur.exposure = 0.03;
// For real sub-frames: blur.budget = 'auto';
