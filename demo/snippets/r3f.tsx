import { Canvas } from '@react-three/fiber';
import { MotionBlur } from 'zanzo/r3f';
import { Game } from './game.js';

export const app = (
  <Canvas>
    <Game />
    <MotionBlur />
  </Canvas>
);

// For longer streaks: exposure={0.03}
// For real sub-frames: budget="auto"
