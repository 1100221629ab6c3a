import * as THREE from 'three';
import { MotionBlurPass } from 'zanzo/three';
import { hash } from '../../demo/world/textures.js';
import { withContext } from '../context.js';
import { atMost, table } from '../report.js';
import { clothes, figure } from '../shots/figure.js';
import { figures } from '../shots/hall.js';
import { type Shot, times, TURN } from '../shots/shot.js';
import { DELTA, threeRenderer } from '../three-frames.js';
import { median, nextTask, waitForGpu } from '../timing.js';

/** The first frames let the JavaScript engine optimise. */
const [WARM_FRAMES, TIMED_FRAMES] = [20, 31];

function stage(objects: readonly THREE.Object3D[]): Omit<Shot, 'pose'> {
  const scene = new THREE.Scene().add(new THREE.HemisphereLight());
  for (const object of objects) scene.add(object);
  return { scene, camera: new THREE.PerspectiveCamera(60, 16 / 9, 0.5, 200) };
}

function stillMeshes(): Shot {
  const [geometry, material] = [new THREE.BoxGeometry(0.3, 0.3, 0.3), clothes(0)];
  const meshes = times(50_000, (index) => {
    const mesh = new THREE.Mesh(geometry, material);
    mesh.position.setFromCylindricalCoords(10 + 60 * hash(index), (TURN * index) / 50_000, (index % 21) - 10);
    return mesh;
  });
  const { scene, camera } = stage(meshes);
  return { scene, camera, pose: (seconds) => (camera.rotation.y = 3 * seconds) };
}

function movingMeshes(): Shot {
  const [geometry, material] = [new THREE.BoxGeometry(0.3, 0.3, 0.3), clothes(0)];
  const meshes = times(3000, () => new THREE.Mesh(geometry, material));
  return {
    ...stage(meshes),
    pose: (seconds) =>
      meshes.forEach(({ position, rotation }, index) => {
        const angle = 8 * seconds + index;
        position.set(0.4 * (index % 75) - 15 + 2 * Math.sin(angle), index / 150 - 10, -25);
        rotation.z = angle;
      }),
  };
}

function skins(): Shot {
  const material = clothes(0);
  const crowd = times(200, () => figure(material));
  return {
    ...stage(crowd.map(({ object }) => object)),
    pose: (seconds) =>
      crowd.forEach((runner, index) => {
        const x = 0.6 * (index % 20) - 5.7 + 2 * Math.sin(8 * seconds + index);
        runner.object.position.set(x, -1, -7 - Math.floor(index / 20));
        runner.animate(seconds + index);
      }),
  };
}

function instances(): Shot {
  const mesh = new THREE.InstancedMesh(new THREE.PlaneGeometry(0.1, 0.1), clothes(0), 100_000);
  mesh.frustumCulled = false;
  const placed = new THREE.Object3D();
  return {
    ...stage([mesh]),
    pose(seconds) {
      for (let index = 0; index < mesh.count; index++) {
        const angle = 8 * seconds + index;
        placed.position.set((index % 400) / 10 - 20 + 4 * Math.sin(angle), index / 4000 - 12.5, -25);
        placed.rotation.z = angle;
        placed.updateMatrix();
        mesh.setMatrixAt(index, placed.matrix);
      }
      mesh.instanceMatrix.needsUpdate = true;
    },
  };
}

const CASES = [
  { name: '50,000 still meshes, turning camera', make: stillMeshes, against: 'render', target: 1.3 },
  { name: '3,000 moving meshes', make: movingMeshes, against: 'render', target: 3.5 },
  { name: '200 skins', make: skins, against: 'render', target: 2.2 },
  { name: '100,000 moving instances', make: instances, against: 'posing', target: undefined },
  { name: 'The hall, with six skins', make: figures, against: 'render', target: undefined },
] as const;

function millisecondsOf(work: () => void): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** Main-thread time only: the canvas is tiny, and the GPU is idle when each call starts. */
export async function cpu(): Promise<void> {
  const columns = ['Scene'.padEnd(35), 'Posing', 'renderer.render', 'MotionBlurPass', 'Blurred frames', 'Ratio'];
  const row = table('CPU time of a frame in three.js, in ms', columns);
  for (const { name, make, against, target } of CASES) {
    await withContext(180, false, async (gl) => {
      const { scene, camera, pose } = make();
      const renderer = threeRenderer(gl);
      const pass = new MotionBlurPass(scene, camera);
      const [posings, renders, blurs]: number[][] = [[], [], []];
      const turns = [
        { draw: () => renderer.render(scene, camera), costs: renders },
        { draw: () => pass.draw(renderer, DELTA), costs: blurs },
      ];
      let blurred = 0;
      for (let frame = -WARM_FRAMES; frame < TIMED_FRAMES; frame++) {
        for (const { draw, costs } of turns) {
          await nextTask();
          // Posed anew for each, so that neither is spared an upload.
          posings.push(millisecondsOf(() => pose(frame * DELTA)));
          costs.push(millisecondsOf(draw));
          waitForGpu(gl);
        }
        if (frame >= 0 && pass.stats.shutter > 0) blurred++;
      }
      const [posing, render, blur] = [posings, renders, blurs].map((costs) => median(costs.slice(-TIMED_FRAMES)));
      const ratio = `${atMost(blur / { posing, render }[against], target)} of ${against}`;
      row(name, posing, render, blur, `${blurred} of ${TIMED_FRAMES}`, ratio);
    });
  }
}
