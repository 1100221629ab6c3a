import { vec3 } from 'gl-matrix';
import * as THREE from 'three';
import { AfterimagePass as ThreeAfterimagePass } from 'three/addons/postprocessing/AfterimagePass.js';
import type { Pass } from 'three/addons/postprocessing/Pass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { AfterimagePass, GhostPass, MotionBlurPass, type MotionBlurPassOptions } from 'zanzo/three';
import type { Town } from '../../demo/world/town.js';
import { TRIALS } from '../../demo/world/trials.js';
import { DEGREE, WORLDS } from '../../demo/world/worlds.js';
import { countToReach, type DrawAt } from '../baselines.js';
import { withContext } from '../context.js';
import { Judge, meanOfPictures, pictureOf } from '../quality.js';
import { atLeast, atMost, table } from '../report.js';
import { arriving, composed, DELTA, hostsFor, judgeOf, rocking, townOn, UNBUDGETED } from '../three-frames.js';
import { threePlainLoop } from '../three-plain-loop.js';
import { addActors, fixedThreeCamera, threeRenderer } from '../three-world.js';
import { nextTask, timeBatch, timeEach } from '../timing.js';

/** Ways to play the town. Each gets the pose of the game as it is, by frames. */
const PLAYS: Record<string, (pose: DrawAt, town: Town) => DrawAt> = {
  chase: (pose) => pose,
  'chase, 3× speed': (pose) => (frames) => pose(3 * frames),
  'fixed camera': (pose, { camera }) => {
    pose(0);
    const { position, quaternion } = camera.clone();
    return (frames) => [pose(frames), camera.position.copy(position), camera.quaternion.copy(quaternion)];
  },
  'looking around': (pose, { camera }) => {
    pose(0);
    const { quaternion } = camera.clone();
    return (frames) => [camera.quaternion.copy(quaternion), camera.rotateY(4 * DEGREE * frames)];
  },
};

const TOWN_OPTIONS: MotionBlurPassOptions[] = [
  {},
  { budget: Infinity },
  { subframes: 1, inBetweens: true },
  { subframes: 2, inBetweens: true },
];

export async function threeTown(): Promise<void> {
  const row = table('The town at 1080p, in three.js', [
    'Play'.padEnd(15),
    'Motion px',
    'Options'.padEnd(34),
    'Renders',
    'Shutter',
    'dB   ',
    'ms   ',
    'Plain draws',
    'Plain ms',
    'Plain ÷ zanzo',
  ]);
  await withContext(1080, false, async (gl) => {
    const { town, renderer, pose: poseOfGame } = townOn(gl);
    const { scene, camera } = town;
    const plain = threePlainLoop(renderer, scene, camera);
    for (const [play, makePose] of Object.entries(PLAYS)) {
      const pose = makePose(poseOfGame, town);
      const judge = judgeOf(gl, renderer, scene, camera, pose);
      // The pass's exposure ends at its frame, and the reference's is centred.
      const poseAtEnd: DrawAt = (frames) => pose(frames + 0.5);
      for (const options of TOWN_OPTIONS) {
        const pass = new MotionBlurPass(scene, camera, { shutter: 1, ...options });
        const frame = composed(renderer, pass);
        const rock = rocking(poseAtEnd, frame);
        // A budget needs measured frames.
        for (let round = 0; round < 40 && options === TOWN_OPTIONS[0]; round++) {
          timeBatch(gl, rock, 1);
          await nextTask();
        }
        const psnr = judge.psnr(pictureOf(gl, arriving(poseAtEnd, frame)));
        const { motion, subframes, inBetweens, shutter } = pass.stats;
        // The count that was scored is the one to time.
        pass.set({ subframes, inBetweens, shutter });
        const draws = countToReach(psnr, (count) => judge.psnr(pictureOf(gl, () => plain(pose, count))));
        const ms = await timeEach(gl, { zanzo: rock, plain: () => plain(pose, draws) });
        row(
          play,
          motion.toFixed(0),
          Object.entries(options)
            .map(([name, value]) => `${name}: ${value as number}`)
            .join(', ') || 'defaults',
          `${subframes}${inBetweens ? '' : ' plain'}`,
          shutter,
          psnr,
          ms.zanzo,
          `${draws}`,
          ms.plain,
          psnr < 38 ? 'under 38 dB' : atLeast(ms.plain / ms.zanzo, 4),
        );
        pass.dispose();
      }
    }
  });
}

export async function threeHosts(): Promise<void> {
  await withContext(1080, false, async (gl) => {
    const { town, renderer, pose } = townOn(gl);
    const { scene, camera } = town;
    const row = table('The town at rest at 1080p, in ms', ['Host'.padEnd(18), 'Its own', 'MotionBlurPass', 'Ratio']);
    pose(0);
    for (const [host, frameOf] of Object.entries(hostsFor(renderer, town))) {
      const ms = await timeEach(gl, { sharp: frameOf(null), still: frameOf(new MotionBlurPass(scene, camera)) }, 100);
      row(host, ms.sharp, ms.still, atMost(ms.still / ms.sharp, 1.1));
    }

    const after = (pass: Pass): (() => void) => rocking(pose, composed(renderer, new RenderPass(scene, camera), pass));
    const methods = {
      "three's AfterimagePass": after(new ThreeAfterimagePass()),
      AfterimagePass: after(new AfterimagePass({ mix: 'lighten' })),
      'GhostPass, 4': after(new GhostPass(scene, camera, town.runner)),
    };
    const effects = table('The town at 1080p with RenderPass, an effect and OutputPass', ['Effect'.padEnd(22), 'ms']);
    for (const [name, ms] of Object.entries(await timeEach(gl, methods, 80))) effects(name, ms);
  });
}

export async function threeAgainstBabylon(): Promise<void> {
  const { babylonScene } = await import('../babylon.js');
  const columns = ['Scene', 'Babylon.js dB', 'ms  ', 'Its best settings', 'zanzo dB', 'ms   ', 'Renders', 'Lead'];
  const row = table('Turning 45° a frame at 1080p', columns);
  const turn = 45 * DEGREE;
  for (const [name, world, direction] of [
    ['wheel', TRIALS.wheel, [Math.sin(0.3), 0, Math.cos(0.3)]],
    ['cube', WORLDS.cube, [-0.2, 0.85, 0.5]],
  ] as const) {
    const axis = vec3.normalize(vec3.create(), direction);
    const best = { psnr: 0, ms: 0, strength: 0, samples: 0 };
    await withContext(1080, false, async (gl) => {
      const babylon = await babylonScene(gl, world, axis);
      const draw: DrawAt = (time) => babylon.draw(turn * time);
      const judge = new Judge(
        meanOfPictures(gl, draw),
        pictureOf(gl, () => draw(0)),
      );
      for (const samples of [16, 32, 64]) {
        for (const strength of [0.25, 0.5, 1, 2, 4, 8]) {
          await babylon.setBlur({ strength, samples });
          const psnr = judge.psnr(
            pictureOf(
              gl,
              arriving(draw, () => {}),
            ),
          );
          if (psnr > best.psnr) Object.assign(best, { psnr, strength, samples });
        }
      }
      await babylon.setBlur(best);
      best.ms = (await timeEach(gl, { frame: rocking(draw, () => {}) }, 60)).frame;
    });

    await withContext(1080, false, async (gl) => {
      const [renderer, scene, camera, pivot] = [
        threeRenderer(gl),
        new THREE.Scene(),
        fixedThreeCamera(),
        new THREE.Group(),
      ];
      addActors(scene, world.scenery)(0);
      addActors(pivot, world.movers)(0);
      scene.add(pivot);
      const pose: DrawAt = (time) => pivot.quaternion.setFromAxisAngle(new THREE.Vector3(...axis), turn * time);
      const judge = judgeOf(gl, renderer, scene, camera, pose);
      const pass = new MotionBlurPass(scene, camera, { ...UNBUDGETED, maxSubframes: 4 });
      const frame = (): void => pass.draw(renderer, DELTA);
      const psnr = judge.psnr(pictureOf(gl, arriving(pose, frame)));
      const ms = (await timeEach(gl, { frame: rocking(pose, frame) }, 60)).frame;
      row(
        name,
        best.psnr,
        best.ms,
        `strength ${best.strength}, ${best.samples} samples`,
        psnr,
        ms,
        `${pass.stats.subframes}`,
        atLeast(psnr - best.psnr, 15, ' dB'),
      );
    });
  }
}

/** With three's own rendering taken out, what is left is remembering, measuring and posing. */
export async function threeCpu(): Promise<void> {
  const row = table('CPU time for moving objects, with 8 sub-frames', ['Objects', 'ms a sub-frame', 'µs an object']);
  await withContext(64, false, async (gl) => {
    const renderer = Object.assign(threeRenderer(gl), { render() {} });
    const [geometry, material] = [new THREE.BoxGeometry(), new THREE.MeshBasicMaterial()];
    for (const count of [1000, 10_000, 40_000]) {
      const scene = new THREE.Scene();
      for (let index = 0; index < count; index++) scene.add(new THREE.Mesh(geometry, material));
      const pose: DrawAt = (time) =>
        scene.children.forEach(({ position, quaternion }, index) => {
          position.set(((index % 100) - 50) / 10 + time, (index % 37) / 10, -9);
          quaternion.set(0, Math.sin(0.1 * time + index), 0, Math.cos(0.1 * time + index));
        });
      const pass = new MotionBlurPass(scene, fixedThreeCamera(), { subframes: 8 });
      const both = rocking(pose, () => pass.draw(renderer, DELTA));
      // Until the JavaScript engine has optimised it.
      timeBatch(gl, both, 400_000 / count);
      const ms = await timeEach(gl, { game: rocking(pose, () => {}), both }, 200);
      const each = (ms.both - ms.game) / pass.stats.subframes;
      row(`${count}`, count === 10_000 ? atMost(each, 2, '') : each, (1000 * each) / count);
    }
  });
}
