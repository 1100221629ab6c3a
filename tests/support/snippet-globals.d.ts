// What the docs' snippets take for granted in the reader's game.
import type * as THREE from 'three';
import type { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import type * as zanzo from 'zanzo';

type Draw = (...args: unknown[]) => void;

declare global {
  const gl: WebGL2RenderingContext, canvas: HTMLCanvasElement;
  const trails: zanzo.Afterimage, depth: zanzo.ReversedZ;
  const frame: zanzo.MotionBlurFrame;
  const time: number, delta: number, fovY: number, aspect: number, cameraX: number, lastCameraX: number;
  const wheelAngle: number, wheelSpeed: number;
  const projection: Float32Array, jittered: Float32Array, model: Float32Array;
  const position: Float32Array, rotation: Float32Array, positions: Float32Array, velocities: Float32Array;
  const walls: object[], panes: object[], distanceOf: (item: object) => number;
  const cameraAt: zanzo.MatrixAt, shipAt: zanzo.MatrixAt;
  const drawScene: Draw, drawShadowMap: Draw, drawObjects: Draw, drawHud: Draw, drawBullets: Draw, drawLevel: Draw;
  const drawHero: Draw, drawRoad: Draw, drawMarkings: Draw, drawItem: Draw, drawOpaque: Draw, drawPanes: Draw;
  const drawMovers: Draw, drawShip: Draw, drawShips: Draw, drawPropeller: Draw;
  const drawSketch: Draw, bindCanvas: Draw, video: HTMLVideoElement;
  const world: { step: Draw; ship: zanzo.Pose; camera: zanzo.Pose; sparks: zanzo.Points };
  const Phaser: { Game: new (config: object) => object; WEBGL: number }, config: object;
  const renderer: THREE.WebGLRenderer, composer: EffectComposer, scene: THREE.Scene, camera: THREE.PerspectiveCamera;
  const wheel: THREE.Object3D, hero: THREE.Object3D, water: THREE.ShaderMaterial, markingsMaterial: THREE.Material;
  const Game: () => null, Hero: () => null;
}
