import * as THREE from 'three';
import { clothes, figure } from './figure.js';
import { MASONRY, PLAID, TILES } from './patterns.js';
import { daylight, type Shot, solid, textured, times, TURN } from './shot.js';

const [WIDTH, HEIGHT, BAY, BAYS] = [20, 8, 5, 22];
const LENGTH = BAY * BAYS;
/** Where along the hall the shots are at time 0. They look towards -Z. */
export const START = 30;

/** A hall of about 250,000 triangles: two arcades, with urns and banners along the walls. */
export function hall(): THREE.Scene {
  const scene = daylight(55);
  const floor = new THREE.PlaneGeometry(WIDTH, LENGTH).rotateX(-TURN / 4);
  // The ceiling lets the sun through. An open sky would handicap three's node, which gives it no velocity.
  const ceiling = new THREE.Mesh(floor, textured(MASONRY, [WIDTH / 4, LENGTH / 4]));
  scene.add(solid(floor, textured(TILES, [WIDTH / 3, LENGTH / 3])), ceiling.translateY(HEIGHT).rotateZ(TURN / 2));

  const [stone, glaze, cloth] = [textured(MASONRY, [1, 2]), textured(TILES, [2, 1]), textured(PLAID, [1, 2])];
  cloth.color.set(0xc04038);
  const column = new THREE.CylinderGeometry(0.42, 0.5, 5, 48, 24);
  const arch = new THREE.TorusGeometry(BAY / 2, 0.35, 16, 48, TURN / 2).rotateY(TURN / 4);
  const outline = times(25, (step) => new THREE.Vector2(0.35 + 0.2 * Math.sin(step / 4), step / 16));
  const urn = new THREE.LatheGeometry(outline, 36);
  const [banner, beam] = [new THREE.BoxGeometry(0.05, 3.5, 1.6), new THREE.BoxGeometry(WIDTH, 0.4, 0.5)];
  for (const side of [-1, 1]) {
    const [flank, end] = [LENGTH, WIDTH].map((span) => textured(MASONRY, [span / 3, HEIGHT / 3]));
    scene.add(
      solid(new THREE.BoxGeometry(0.4, HEIGHT, LENGTH), flank, (side * WIDTH) / 2, HEIGHT / 2),
      solid(new THREE.BoxGeometry(WIDTH, HEIGHT, 0.4), end, 0, HEIGHT / 2, (side * LENGTH) / 2),
    );
    for (const z of times(BAYS, (bay) => BAY * bay - LENGTH / 2)) {
      scene.add(
        solid(column, stone, 4.2 * side, 2.5, z),
        solid(arch, stone, 4.2 * side, 5, z + BAY / 2),
        solid(urn, glaze, 6.5 * side, 0, z + BAY / 2),
        solid(banner, cloth, (WIDTH / 2 - 0.3) * side, 4, z),
      );
      if (side > 0) scene.add(solid(beam, stone, 0, HEIGHT, z));
    }
  }
  return scene;
}

/** Adds six figures that chase each other round a ring. Returns the function that poses them about `z`. */
export function addRunners(scene: THREE.Scene): (seconds: number, z: number) => void {
  const runners = times(6, (index) => figure(clothes(index / 6)));
  scene.add(...runners.map(({ object }) => object));
  return (seconds, z) =>
    runners.forEach((runner, index) => {
      const angle = 2.6 * seconds + (TURN * index) / 6 + 0.2;
      runner.object.position.set(2.5 * Math.sin(angle), 0, z + 2.5 * Math.cos(angle));
      runner.object.rotation.y = angle + TURN / 4;
      runner.animate(seconds + 0.37 * index);
    });
}

export function eye(): THREE.PerspectiveCamera {
  const camera = new THREE.PerspectiveCamera(60, 16 / 9, 0.2, 200);
  camera.position.set(0, 1.5, START);
  camera.rotation.order = 'YXZ';
  return camera;
}

/** The runners keep `ahead` metres in front of a camera that `direct` moves. */
function hallShot(ahead: number, direct: (camera: THREE.Camera, seconds: number) => void): Shot {
  const [scene, camera] = [hall(), eye()];
  const poseRunners = addRunners(scene);
  return {
    scene,
    camera,
    pose(seconds) {
      direct(camera, seconds);
      poseRunners(seconds, camera.position.z - ahead);
    },
  };
}

export function figures(): Shot {
  return hallShot(5.2, (camera) => (camera.rotation.x = -0.1));
}

export function run(): Shot {
  return hallShot(11, (camera, seconds) => {
    camera.position.set(1.6 + 0.3 * Math.sin(2 * seconds), 1.5 + 0.04 * Math.sin(14 * seconds), START - 10 * seconds);
    camera.rotation.set(-0.06, 0.12 * Math.sin(1.7 * seconds), 0);
  });
}

export function look(): Shot {
  return hallShot(9, (camera, seconds) => camera.rotation.set(0.08 * Math.sin(3 * seconds), 2.9 * seconds + 0.3, 0));
}

/** A first-person player flicks the view to and fro, by up to 9° a frame, with a weapon in hand. */
export function flick(): Shot {
  const shot = hallShot(7, (camera, seconds) => (camera.rotation.y = 0.75 * Math.sin(2 * TURN * seconds)));
  const weapon = new THREE.Mesh(new THREE.BoxGeometry(0.09, 0.12, 0.7).translate(0.3, -0.25, -0.7), clothes(0.3));
  shot.scene.add(shot.camera.add(weapon));
  return shot;
}
