import * as THREE from 'three';
import type { Pattern } from '../../demo/world/textures.js';
import { threeTexture } from '../../demo/world/town.js';

/** A few seconds of a game. It knows nothing of zanzo, and its fastest point moves 50 to 300 px a frame at 1080p. */
export interface Shot {
  readonly scene: THREE.Scene;
  readonly camera: THREE.Camera;
  /** Smooth from 2 seconds before time 0 to at least 7 after. */
  readonly pose: (seconds: number) => void;
}

export const TURN = 2 * Math.PI;

export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** A sky and a sun whose shadows cover `reach` metres round the origin. Nothing is lit to more than white. */
export function daylight(reach: number): THREE.Scene {
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(0x9cc4f0);
  const sun = new THREE.DirectionalLight(0xfff0d8, 2.2);
  sun.position.set(25, 60, 30);
  sun.castShadow = true;
  sun.shadow.mapSize.set(2048, 2048);
  sun.shadow.normalBias = 0.06;
  Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, far: 150 });
  return scene.add(sun, new THREE.HemisphereLight(0xd0e0ff, 0x908070, 1.3));
}

export function textured(
  pattern: Pattern,
  repeat?: readonly number[],
  more?: THREE.MeshStandardMaterialParameters,
): THREE.MeshStandardMaterial {
  return new THREE.MeshStandardMaterial({ map: threeTexture(pattern, repeat), roughness: 0.8, ...more });
}

/** A mesh that casts and receives shadows. */
export function solid(geometry: THREE.BufferGeometry, material: THREE.Material, x = 0, y = 0, z = 0): THREE.Mesh {
  const mesh = new THREE.Mesh(geometry, material);
  mesh.position.set(x, y, z);
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

const placed = new THREE.Object3D();

/** `place` sets the same parts of each instance's transform; the others stay as the identity has them. */
export function placeInstances(
  mesh: THREE.InstancedMesh,
  place: (instance: THREE.Object3D, index: number) => void,
): void {
  placed.position.set(0, 0, 0);
  placed.rotation.set(0, 0, 0);
  placed.scale.setScalar(1);
  for (let index = 0; index < mesh.count; index++) {
    place(placed, index);
    placed.updateMatrix();
    mesh.setMatrixAt(index, placed.matrix);
  }
  mesh.instanceMatrix.needsUpdate = true;
  // three would cull by the bounds that the instances had when they were first drawn.
  mesh.frustumCulled = false;
}
