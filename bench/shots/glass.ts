import * as THREE from 'three';
import { hash } from '../../demo/world/textures.js';
import { threeTexture } from '../../demo/world/town.js';
import { clothes } from './figure.js';
import { addRunners, eye, hall, START } from './hall.js';
import { PUFF, TILES } from './patterns.js';
import { placeInstances, type Shot, solid, textured, times, TURN } from './shot.js';

function spokedWheel(): THREE.Object3D {
  const paint = clothes(0.1);
  const spoke = new THREE.BoxGeometry(0.06, 1.7, 0.06);
  return solid(new THREE.TorusGeometry(0.85, 0.09, 12, 48), clothes(0.58), 2.1, 1.2, START - 4).add(
    ...times(5, (index) => solid(spoke, paint).rotateZ((TURN * index) / 10)),
  );
}

/** What motion vectors cannot describe: runners behind patterned glass, a swirl of sparks, and a fast wheel. */
export function glass(): Shot {
  const [scene, camera, wheel] = [hall(), eye(), spokedWheel()];
  const poseRunners = addRunners(scene);
  const panes = [0x70d0ff, 0xffd080].map((color, index) => {
    const material = textured(TILES, [1, 2], { color, transparent: true, opacity: 0.35, depthWrite: false });
    const pane = new THREE.Mesh(new THREE.PlaneGeometry(1.3, 2.4), material);
    pane.position.set(1.45 * index - 1.3, 1.2, START - 3);
    return pane;
  });
  const glow = { color: 0xffc860, alphaMap: threeTexture(PUFF), transparent: true, depthWrite: false };
  const sparks = new THREE.InstancedMesh(new THREE.PlaneGeometry(0.07, 0.07), new THREE.MeshBasicMaterial(glow), 400);
  scene.add(wheel, sparks, ...panes);
  return {
    scene,
    camera,
    pose(seconds) {
      poseRunners(seconds, START - 6.2);
      wheel.rotation.z = -26 * seconds;
      placeInstances(sparks, ({ position }, index) => {
        const height = hash(3 * index);
        const angle = TURN * hash(3 * index + 1) + (7 + 7 * hash(3 * index + 2)) * seconds;
        const radius = 0.25 + 0.9 * height;
        const y = 0.3 + 3 * height + 0.2 * Math.sin(angle + index);
        position.set(radius * Math.cos(angle) - 2.6, y, START - 4.4 + radius * Math.sin(angle));
      });
    },
  };
}
