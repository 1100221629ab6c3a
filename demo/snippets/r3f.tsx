import { Canvas } from '@react-three/fiber';
import { MotionBlur } from 'zanzo/r3f';
import { Game } from './game.js';

export const app = (
  <Canvas>
    <Game />
    <MotionBlur exposure={0.03} />
  </Canvas>
);
