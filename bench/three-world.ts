import { mat4 } from 'gl-matrix';
import * as THREE from 'three';
import { threeTexture } from '../demo/world/town.js';
import type { Actor } from '../demo/world/world.js';

/** The same actors in three.js, with its cheapest textured material. Returns the function that poses them. */
export function addActors(parent: THREE.Object3D, actors: readonly Actor[]): (time: number) => void {
  const meshes = actors.map(({ mesh, pattern, repeat, tint }) => {
    const geometry = new THREE.BufferGeometry().setIndex([...mesh.indices]);
    geometry.setAttribute('position', new THREE.Float32BufferAttribute(mesh.position, 3));
    geometry.setAttribute('uv', new THREE.Float32BufferAttribute(mesh.texcoord, 2));
    const color = new THREE.Color().setRGB(...(tint ?? [1, 1, 1]), THREE.SRGBColorSpace);
    return new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ color, map: threeTexture(pattern, repeat) }));
  });
  parent.add(...meshes);
  const model = mat4.create();
  const matrix = new THREE.Matrix4();
  return (time) =>
    meshes.forEach(({ position, quaternion, scale }, index) => {
      actors[index].pose(model, time);
      matrix.fromArray(model).decompose(position, quaternion, scale);
    });
}

export function fixedThreeCamera(): THREE.PerspectiveCamera {
  const camera = new THREE.PerspectiveCamera(46, 16 / 9, 0.1, 100);
  camera.position.z = 6;
  return camera;
}

export function threeRenderer(gl: WebGL2RenderingContext): THREE.WebGLRenderer {
  return new THREE.WebGLRenderer({ canvas: gl.canvas, context: gl });
}
