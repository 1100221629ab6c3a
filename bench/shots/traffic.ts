import * as THREE from 'three';
import { hash } from '../../demo/world/textures.js';
import { clothes } from './figure.js';
import { ASPHALT, MASONRY, TILES } from './patterns.js';
import { daylight, placeInstances, type Shot, solid, textured, times, TURN } from './shot.js';

const [LANES, LANE_WIDTH, ROAD_LENGTH] = [8, 2.5, 120];

/** A tilted orthographic camera circles over 96 cars in two-way traffic and a flock of 300 instanced drones. */
export function traffic(): Shot {
  const scene = daylight(40);
  const camera = new THREE.OrthographicCamera(-16, 16, 9, -9, 1, 100).rotateX(-1.1);
  const road = new THREE.BoxGeometry(ROAD_LENGTH, 0.1, LANES * LANE_WIDTH);
  const [house, walls] = [new THREE.BoxGeometry(4, 5, 4), textured(MASONRY, [2, 2])];
  scene.add(
    solid(new THREE.PlaneGeometry(ROAD_LENGTH, 80).rotateX(-TURN / 4), textured(TILES, [30, 20])),
    solid(road, textured(ASPHALT, [ROAD_LENGTH / 4, LANES])),
    ...times(36, (index) => solid(house, walls, 3 * index - 54, 2.5 * hash(index), index % 2 ? 15 : -14)),
  );

  const paints = times(7, (index) => clothes(index / 7));
  const [body, cabin] = [new THREE.BoxGeometry(3, 0.7, 1.4), new THREE.BoxGeometry(1.4, 0.5, 1.2)];
  const cars = times(12 * LANES, (index) =>
    solid(body, paints[index % 7]).add(solid(cabin, paints[(index + 3) % 7], 0, 0.6)),
  );
  const drones = new THREE.InstancedMesh(new THREE.BoxGeometry(0.7, 0.12, 0.25), paints[1], 300);
  drones.castShadow = true;
  scene.add(drones, ...cars);
  return {
    scene,
    camera,
    pose(seconds) {
      camera.position.set(20 * Math.sin(2.2 * seconds + 0.4), 40, 20 + 5 * Math.cos(2.2 * seconds + 0.4));
      cars.forEach((car, index) => {
        // Each pair of lanes is a loop, whose turns are far out of sight.
        const loop = index % (LANES / 2);
        const angle = TURN * (index / cars.length + hash(loop)) + (0.35 + 0.12 * loop) * seconds;
        const side = THREE.MathUtils.clamp(4 * Math.cos(angle), -1, 1);
        car.position.set((ROAD_LENGTH / 2) * Math.sin(angle), 0.5, side * LANE_WIDTH * (loop + 0.5));
      });
      placeInstances(drones, ({ position, rotation }, index) => {
        const angle = TURN * hash(index + 100) + (index % 2 ? 5 : -4) * seconds;
        const [x, z] = [70 * hash(index + 1000) - 35, 28 * hash(index + 2000) - 11];
        position.set(x + 4 * Math.sin(angle), 6 + index / 300, z + 4 * Math.cos(angle));
        rotation.y = angle;
      });
    },
  };
}
