import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { BRICKS, CHECKED, hash, type Pattern, texelsOf } from './textures.js';

const TRACK_RADIUS = 30;
/** Metres a second. */
const SPEED = 14;

export function threeTexture(pattern: Pattern, repeat: readonly number[] = [1, 1]): THREE.Texture {
  const map = new THREE.DataTexture(new Uint8Array(texelsOf(pattern).buffer), pattern.width, pattern.height);
  Object.assign(map, { colorSpace: THREE.SRGBColorSpace, generateMipmaps: true, needsUpdate: true });
  Object.assign(map, { minFilter: THREE.LinearMipmapLinearFilter, magFilter: THREE.LinearFilter });
  map.wrapS = map.wrapT = THREE.RepeatWrapping;
  map.repeat.fromArray(repeat);
  return map;
}

export interface Figure {
  readonly object: THREE.Object3D;
  animate(time: number): void;
}

/** Each bone's parent, its joint, the box that hangs from it (size and middle height), and its swing in the stride. */
const SKELETON: [parent: number, joint: number[], size: number[], middle: number, swing: (stride: number) => number][] =
  [
    [-1, [0, 1, 0], [0.5, 0.7, 0.3], 0.35, () => 0.25],
    [0, [0, 1.75, 0], [0.32, 0.32, 0.32], 0.16, () => -0.2],
    ...[-1, 1].flatMap((side, pair): typeof SKELETON => [
      [0, [0.14 * side, 1, 0], [0.2, 0.52, 0.2], -0.25, (stride) => 0.9 * side * Math.sin(stride) - 0.4],
      [2 + 3 * pair, [0.14 * side, 0.5, 0], [0.17, 0.5, 0.17], -0.25, (stride) => 0.8 - 0.7 * side * Math.cos(stride)],
      [0, [0.35 * side, 1.65, 0], [0.15, 0.65, 0.15], -0.3, (stride) => -side * Math.sin(stride)],
    ]),
  ];

/** One skinned mesh that runs along +Z. */
function robot(): Figure {
  const parts = SKELETON.map(([, [x, y, z], size, middle], bone) => {
    const box = new THREE.BoxGeometry(...size).translate(x, y + middle, z);
    const forEachVertex = (item: number[]): number[] => Array.from({ length: 24 }, () => item).flat();
    box.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(forEachVertex([bone, 0, 0, 0]), 4));
    return box.setAttribute('skinWeight', new THREE.Float32BufferAttribute(forEachVertex([1, 0, 0, 0]), 4));
  });
  const material = new THREE.MeshStandardMaterial({ color: 0xff7a20, metalness: 0.2, roughness: 0.4 });
  const object = new THREE.SkinnedMesh(mergeGeometries(parts), material);
  const bones = SKELETON.map(() => new THREE.Bone());
  SKELETON.forEach(([parent, joint], index) => {
    bones[index].position.fromArray(joint);
    (bones[parent] ?? object).attach(bones[index]);
  });
  object.bind(new THREE.Skeleton(bones));
  return {
    object,
    animate: (time) => SKELETON.forEach(([, , , , swing], index) => (bones[index].rotation.x = swing(14 * time))),
  };
}

/** A small three.js game: a figure runs round a town of 400 meshes under a chase camera. Its time is in seconds. */
export class Town {
  readonly scene = new THREE.Scene();
  readonly camera = new THREE.PerspectiveCamera(55, 16 / 9, 0.3, 200);
  readonly runner = new THREE.Group();
  readonly #signs: THREE.Object3D[] = [];
  #figure = robot();

  constructor() {
    const { scene } = this;
    scene.background = new THREE.Color(0x9cc4f0);
    scene.fog = new THREE.Fog(0x9cc4f0, 30, 120);
    const sun = new THREE.DirectionalLight(0xfff0d8, 2.6);
    sun.position.set(30, 50, 20);
    sun.castShadow = true;
    sun.shadow.mapSize.set(2048, 2048);
    sun.shadow.normalBias = 0.06;
    Object.assign(sun.shadow.camera, { left: -48, right: 48, top: 48, bottom: -48 });
    const paving = new THREE.MeshStandardMaterial({
      map: threeTexture(BRICKS, [60, 60]),
      color: new THREE.Color(6, 4.6, 2.6),
    });
    const ground = new THREE.Mesh(new THREE.PlaneGeometry(300, 300).rotateX(-Math.PI / 2), paving);
    ground.receiveShadow = true;
    scene.add(sun, new THREE.HemisphereLight(0xbcd8ff, 0x706050, 1.3), ground, this.runner);
    this.#build();
    this.setFigure(this.#figure);
  }

  setFigure(figure: Figure): void {
    this.runner.clear().add((this.#figure = figure).object);
    figure.object.traverse((part) => (part.castShadow = true));
  }

  pose(time: number): void {
    const angle = (SPEED * time) / TRACK_RADIUS;
    const onTrack = (at: number, height: number): [number, number, number] => [
      TRACK_RADIUS * Math.cos(at),
      height,
      -TRACK_RADIUS * Math.sin(at),
    ];
    this.runner.position.set(...onTrack(angle, 0));
    this.runner.rotation.y = angle + Math.PI;
    this.#figure.animate(time);
    this.camera.position.set(...onTrack(angle - 0.16, 2.4));
    this.camera.lookAt(...onTrack(angle + 0.05, 1.2));
    for (const sign of this.#signs) sign.rotation.y = 5 * time;
  }

  #build(): void {
    const bricks = threeTexture(BRICKS, [1, 2]);
    const checks = new THREE.MeshStandardMaterial({
      map: threeTexture(CHECKED, [0.17, 0.5]),
      metalness: 0.2,
      roughness: 0.35,
    });
    const walls = Array.from({ length: 8 }, (_, index) => {
      const color = new THREE.Color().setHSL(index / 9, 0.55, 0.7).multiply(new THREE.Color(12, 9, 5.5));
      return new THREE.MeshStandardMaterial({ map: bricks, color, roughness: 0.8 });
    });
    const [box, post] = [new THREE.BoxGeometry(), new THREE.CylinderGeometry(0.5, 0.5, 1, 16)];
    for (let index = 0; index < 400; index++) {
      const kind = index % 10 < 5 ? 'house' : index % 10 < 9 ? 'post' : 'sign';
      const side = hash(index) < 0.5 ? -1 : 1;
      const radius = TRACK_RADIUS + side * (kind === 'house' ? 6.5 + 9 * hash(index + 1000) : 3.2);
      const mesh = new THREE.Mesh(kind === 'post' ? post : box, kind === 'house' ? walls[index % 8] : checks);
      if (kind === 'house') mesh.scale.set(3, 2 + 6 * hash(index + 2000) ** 2, 3);
      else mesh.scale.fromArray(kind === 'post' ? [0.2, 1.2, 0.2] : [0.8, 0.8, 0.15]);
      const angle = (2 * Math.PI * index) / 400;
      mesh.position.set(radius * Math.cos(angle), kind === 'sign' ? 2.6 : mesh.scale.y / 2, radius * Math.sin(angle));
      mesh.rotation.y = -angle;
      mesh.castShadow = mesh.receiveShadow = true;
      if (kind === 'sign') this.#signs.push(mesh);
      this.scene.add(mesh);
    }
  }
}
