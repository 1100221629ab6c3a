import * as THREE from 'three';
import { hash } from '../../demo/world/textures.js';
import { clothes } from './figure.js';
import { ASPHALT, MASONRY, TURF } from './patterns.js';
import { daylight, type Shot, solid, textured, times, TURN } from './shot.js';

const [SPEED, WHEEL_RADIUS, TRACK_LENGTH] = [14, 0.42, 200];

function wheel(x: number, z: number): THREE.Object3D {
  const rubber = textured(ASPHALT, [6, 1], { color: 0x505050 });
  const chrome = new THREE.MeshStandardMaterial({ color: 0xe0e0e0, roughness: 0.5 });
  const spoke = new THREE.BoxGeometry(0.035, 2 * WHEEL_RADIUS - 0.15, 0.03);
  return solid(new THREE.TorusGeometry(WHEEL_RADIUS - 0.07, 0.07, 12, 48), rubber, x, WHEEL_RADIUS, z).add(
    ...times(4, (index) => solid(spoke, chrome).rotateZ((TURN * index) / 8)),
  );
}

/** A racer with spoked wheels, seen from the side by a camera that it gains on and falls behind. */
export function racer(): Shot {
  const scene = daylight(70);
  const camera = new THREE.PerspectiveCamera(45, 16 / 9, 0.2, 200);
  const wheels = [-1.2, 1.2].flatMap((x) => [wheel(x, 0.7), wheel(x, -0.7)]);
  const car = new THREE.Group().add(
    solid(new THREE.CapsuleGeometry(0.33, 2.8, 8, 16).rotateZ(TURN / 4), clothes(0.6), 0, 0.62),
    solid(new THREE.SphereGeometry(0.2), clothes(0.1), -0.3, 1.1),
    ...wheels,
  );
  const [post, house, walls] = [new THREE.BoxGeometry(0.12, 1.3, 0.12), new THREE.BoxGeometry(6, 8, 5), clothes(0.08)];
  const masonry = textured(MASONRY, [2, 3]);
  scene.add(
    car,
    solid(new THREE.PlaneGeometry(TRACK_LENGTH, 80).rotateX(-TURN / 4), textured(TURF, [50, 20]), 0, -0.02),
    solid(new THREE.PlaneGeometry(TRACK_LENGTH, 6).rotateX(-TURN / 4), textured(ASPHALT, [TRACK_LENGTH / 4, 2])),
    ...times(100, (index) => solid(post, walls, 2 * index - TRACK_LENGTH / 2, 0.65, -3.5)),
    ...times(22, (index) => solid(house, masonry, 9 * index - TRACK_LENGTH / 2, 4 * hash(index), -16)),
  );
  return {
    scene,
    camera,
    pose(seconds) {
      const x = (car.position.x = SPEED * seconds - 40);
      for (const { rotation } of wheels) rotation.z = -x / WHEEL_RADIUS;
      camera.position.set(x + 1.2 * Math.sin(1.5 * seconds), 1.1, 5.5);
    },
  };
}
