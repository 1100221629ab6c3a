import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { hash } from '../../demo/world/textures.js';
import { threeTexture } from '../../demo/world/town.js';
import { clothes, figure } from './figure.js';
import { LEAVES, MASONRY, PLAID, TILES, TURF } from './patterns.js';
import { daylight, placeInstances, type Shot, solid, textured, times, TURN } from './shot.js';

const TRAIL_RADIUS = 24;

function crossedCards(size: number, height: number): THREE.BufferGeometry {
  const card = (index: number): THREE.BufferGeometry =>
    new THREE.PlaneGeometry(size, size).rotateX(0.4).rotateY((TURN * index) / 3);
  return mergeGeometries(times(3, card)).translate(0, height, 0);
}

/** Copies on both sides of the trail, no nearer to it than `verge`. The same count and verge give the same places. */
function planted(geometry: THREE.BufferGeometry, material: THREE.Material, count: number, verge: number): THREE.Mesh {
  const mesh = new THREE.InstancedMesh(geometry, material, count);
  placeInstances(mesh, ({ position, rotation, scale }, index) => {
    const radius = TRAIL_RADIUS + (index % 2 ? 1 : -1) * (verge + 14 * hash(count + index) ** 1.5);
    position.setFromCylindricalCoords(radius, (TURN * index) / count, 0);
    rotation.y = index;
    scale.setScalar(0.7 + 0.6 * hash(2 * count + index));
  });
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

/** A health bar and a map, as children of the camera. */
function hud(): THREE.Mesh[] {
  const overlay = { transparent: true, opacity: 0.8, depthTest: false, fog: false };
  return [
    { shape: new THREE.PlaneGeometry(0.5, 0.05).translate(-0.65, 0.48, -1), pattern: PLAID, color: 0xff5040 },
    { shape: new THREE.CircleGeometry(0.13, 32).translate(0.8, -0.38, -1), pattern: TILES, color: 0xffffff },
  ].map(({ shape, pattern, color }) => {
    return new THREE.Mesh(shape, new THREE.MeshBasicMaterial({ ...overlay, map: threeTexture(pattern), color }));
  });
}

/** A hero, followed from behind through alpha-tested foliage, under a HUD. */
export function forest(): Shot {
  const scene = daylight(42);
  scene.fog = new THREE.Fog(0x9cc4f0, 15, 70);
  const camera = new THREE.PerspectiveCamera(60, 16 / 9, 0.2, 120).add(...hud());
  const hero = figure(clothes(0.02));
  const foliage = textured(TURF, [1, 1], { alphaMap: threeTexture(LEAVES), alphaTest: 0.5, side: THREE.DoubleSide });
  const trunk = new THREE.CylinderGeometry(0.15, 0.28, 5, 12).translate(0, 2.5, 0);
  scene.add(
    camera,
    hero.object,
    solid(new THREE.PlaneGeometry(200, 200).rotateX(-TURN / 4), textured(TURF, [50, 50])),
    planted(trunk, textured(MASONRY, [3, 1], { color: 0x907058 }), 260, 2.8),
    planted(crossedCards(4.5, 5), foliage, 260, 2.8),
    planted(crossedCards(1.3, 0.35), foliage, 1200, 1.6),
  );
  return {
    scene,
    camera,
    pose(seconds) {
      const angle = (9 * seconds) / TRAIL_RADIUS;
      const { position, rotation } = hero.object;
      position.setFromCylindricalCoords(TRAIL_RADIUS, angle, 0);
      rotation.y = angle + TURN / 4;
      hero.animate(seconds);
      camera.position.setFromCylindricalCoords(TRAIL_RADIUS + 0.4, angle - 0.15, 2);
      camera.lookAt(position.x, 1.3, position.z);
    },
  };
}
