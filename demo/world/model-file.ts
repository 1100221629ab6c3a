import * as THREE from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { type GLTF, GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import type { Figure } from './town.js';

const LONGEST_SIDE = 2.4;

async function parse(bytes: ArrayBuffer): Promise<GLTF> {
  const start = new TextDecoder().decode(bytes.slice(0, 64));
  if (!/^(glTF|\s*\{)/.test(start)) throw new Error('it is not a glTF file');
  if (
    start.startsWith('glTF') &&
    (bytes.byteLength < 12 || new DataView(bytes).getUint32(8, true) > bytes.byteLength)
  ) {
    throw new Error('it is cut short');
  }
  // A dropped file comes without its neighbours, and must not make the page fetch anything.
  const files = new THREE.LoadingManager().setURLModifier((url) => {
    if (/^(data|blob):/.test(url)) return url;
    throw new Error(`it needs another file, ${url}. Export it as one .glb`);
  });
  const draco = new DRACOLoader();
  try {
    return await new GLTFLoader(files).setMeshoptDecoder(MeshoptDecoder).setDRACOLoader(draco).parseAsync(bytes, '');
  } finally {
    draco.dispose();
  }
}

/** A model as the town's figure: scaled to fit, standing on the ground, and playing its run or its first clip. */
export async function readFigure(file: File): Promise<Figure> {
  const { scene, animations } = await parse(await file.arrayBuffer());
  const box = new THREE.Box3().setFromObject(scene ?? new THREE.Group());
  if (box.isEmpty()) throw new Error('it has nothing to show');
  const center = box.getCenter(new THREE.Vector3());
  const object = new THREE.Group().add(
    new THREE.Group().add(scene).translateX(-center.x).translateY(-box.min.y).translateZ(-center.z),
  );
  object.scale.setScalar(LONGEST_SIDE / Math.max(...box.getSize(center)));
  const mixer = new THREE.AnimationMixer(scene);
  const clip = animations.find(({ name }) => /run/i.test(name)) ?? animations[0];
  if (clip) mixer.clipAction(clip).play();
  return { object, animate: (time) => mixer.setTime(Math.abs(time)) };
}
