import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Figure } from '../../demo/world/town.js';
import { PLAID } from './patterns.js';
import { textured } from './shot.js';

/** Radians a second. */
const CADENCE = 13;

type Swing = (stride: number) => number;

/** A capsule round two bones. It bends at its middle, and swings from its top, or from its bottom if `upright`. */
interface Limb {
  middle: [x: number, y: number];
  length: number;
  radius: number;
  upright?: boolean;
  swings: [root: Swing, middle: Swing];
}

const LIMBS: Limb[] = [
  { middle: [0, 1.22], length: 0.7, radius: 0.19, upright: true, swings: [() => 0.2, (at) => 0.1 * Math.sin(2 * at)] },
  { middle: [0, 1.7], length: 0.3, radius: 0.12, upright: true, swings: [() => -0.2, () => 0] },
  ...[-1, 1].flatMap((side): Limb[] => [
    {
      middle: [0.11 * side, 0.5],
      length: 1,
      radius: 0.09,
      swings: [(at) => 0.8 * side * Math.sin(at) - 0.5, (at) => 0.8 - 0.7 * side * Math.cos(at)],
    },
    {
      middle: [0.26 * side, 1.15],
      length: 0.72,
      radius: 0.06,
      swings: [(at) => -0.9 * side * Math.sin(at), (at) => -1.1 - 0.3 * side * Math.sin(at)],
    },
  ]),
];

function skinOf({ middle: [x, y], length, radius, upright }: Limb, limb: number): THREE.BufferGeometry {
  const skin = new THREE.CapsuleGeometry(radius, length - 2 * radius, 4, 12, 8);
  const [bones, weights]: number[][] = [[], []];
  for (let vertex = 0; vertex < skin.attributes.position.count; vertex++) {
    const pastMiddle = (upright ? 1 : -1) * skin.attributes.position.getY(vertex);
    const weight = THREE.MathUtils.smoothstep(pastMiddle, -0.1, 0.1);
    bones.push(2 * limb, 2 * limb + 1, 0, 0);
    weights.push(1 - weight, weight, 0, 0);
  }
  skin.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(bones, 4));
  skin.setAttribute('skinWeight', new THREE.Float32BufferAttribute(weights, 4));
  return skin.translate(x, y, 0);
}

export function clothes(hue: number): THREE.Material {
  return textured(PLAID, [1, 1], { color: new THREE.Color().setHSL(hue, 0.8, 0.55) });
}

/** One skinned mesh of twelve bones that runs on the spot, facing +Z. */
export function figure(material: THREE.Material): Figure {
  const object = new THREE.SkinnedMesh(mergeGeometries(LIMBS.map(skinOf)), material);
  const bones: THREE.Bone[] = [];
  for (const { middle, length, upright } of LIMBS) {
    const [root, joint] = [new THREE.Bone(), new THREE.Bone()];
    joint.position.y = (upright ? length : -length) / 2;
    root.position.set(middle[0], middle[1] - joint.position.y, 0);
    (bones[0] ?? object).attach(root.add(joint));
    bones.push(root, joint);
  }
  object.bind(new THREE.Skeleton(bones));
  object.boundingSphere = new THREE.Sphere(new THREE.Vector3(0, 1, 0), 1.3);
  object.castShadow = object.receiveShadow = true;
  const swings = LIMBS.flatMap((limb) => limb.swings);
  return {
    object,
    animate: (seconds) => bones.forEach((bone, index) => (bone.rotation.x = swings[index](CADENCE * seconds))),
  };
}
