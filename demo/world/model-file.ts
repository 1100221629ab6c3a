import * as THREE from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { type GLTF, GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import type { Figure } from './town.js';

const LONGEST_SIDE = 2.4;

/** A fault that is put in words for the player. What the loader throws is not. */
class Refusal extends Error {}

async function parse(bytes: ArrayBuffer): Promise<GLTF> {
  const decode = (part: ArrayBuffer): string => new TextDecoder().decode(part);
  if (decode(bytes.slice(0, 4)) !== 'glTF') {
    if (!/^\s*\{.*"asset"\s*:/s.test(decode(bytes))) throw new Refusal('it is not a glTF model');
  } else if (bytes.byteLength < 12 || new DataView(bytes).getUint32(8, true) > bytes.byteLength) {
    throw new Refusal('it is cut short');
  }
  // A dropped file comes without its neighbours, and must not make the page fetch anything.
  const files = new THREE.LoadingManager().setURLModifier((url) => {
    if (/^(data|blob):/.test(url)) return url;
    throw new Refusal(`it needs another file, ${url}. Export it as one .glb`);
  });
  const draco = new DRACOLoader();
  const loader = new GLTFLoader(files).setMeshoptDecoder(MeshoptDecoder).setDRACOLoader(draco);
  // The town has its own light. This plug-in replaces the one that would make the model's.
  loader.register(() => ({ name: 'KHR_lights_punctual' }));
  try {
    return await loader.parseAsync(bytes, '');
  } finally {
    draco.dispose();
  }
}

function toFigure({ scene, animations }: GLTF): Figure {
  const box = new THREE.Box3().setFromObject(scene ?? new THREE.Group());
  const longestSide = Math.max(...box.getSize(new THREE.Vector3()));
  if (!(longestSide > 0 && longestSide < Infinity)) throw new Refusal('it has nothing to show');
  const center = box.getCenter(new THREE.Vector3());
  const object = new THREE.Group().add(
    new THREE.Group().add(scene).translateX(-center.x).translateY(-box.min.y).translateZ(-center.z),
  );
  object.scale.setScalar(LONGEST_SIDE / longestSide);
  const mixer = new THREE.AnimationMixer(scene);
  const clip = animations.find(({ name }) => /run/i.test(name)) ?? animations[0];
  if (clip) mixer.clipAction(clip).play();
  return { object, animate: (time) => mixer.setTime(Math.abs(time)) };
}

/** A model as the town's figure: scaled to fit, standing on the ground, and playing its run or its first clip. */
export async function readFigure(file: File): Promise<Figure> {
  try {
    return toFigure(await parse(await file.arrayBuffer()));
  } catch (cause) {
    const reason = cause instanceof Refusal ? cause.message : 'it is damaged, or needs a decoder that this page lacks';
    throw new Error(`${file.name} could not be read: ${reason}.`, { cause });
  }
}
