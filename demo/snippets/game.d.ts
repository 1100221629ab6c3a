// Stands for the reader's game, so that the snippets that the page shows are type-checked.

import type {
  Application,
  Container,
} from 'pixi.js';
import type { ReactNode } from 'react';
import type { Camera, Scene } from 'three';
import type { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import type { MatrixAt, Pose } from 'zanzo';

type Draw = (...anything: unknown[]) => void;

export const gl: WebGL2RenderingContext;
export const time: number,
  delta: number,
  fovY: number,
  aspect: number;
export const model: Float32Array,
  projection: Float32Array,
  positions: Float32Array,
  velocities: Float32Array;
export const cameraAt: MatrixAt;
export const ball: Pose;
export const drawScene: Draw,
  drawLevel: Draw,
  drawDice: Draw,
  drawBall: Draw,
  drawHero: Draw,
  drawBlades: Draw;
export const drawSprite: Draw,
  drawRoad: Draw,
  drawMarkings: Draw,
  drawPanes: Draw;
export const scene: Scene,
  camera: Camera,
  composer: EffectComposer;
export const app: Application,
  hero: Container,
  sparks: Container;
export const Game: () => ReactNode;
