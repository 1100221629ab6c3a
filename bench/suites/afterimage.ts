import * as THREE from 'three';
import { AfterimagePass } from 'three/addons/postprocessing/AfterimagePass.js';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { Afterimage, type AfterimageOptions, Ghosts } from 'zanzo';
import { Renderer } from '../../demo/world/renderer.js';
import { WORLDS } from '../../demo/world/worlds.js';
import { withContext } from '../context.js';
import { pictureOf } from '../quality.js';
import { atLeast, atMost, table } from '../report.js';
import { addActors, fixedThreeCamera, threeRenderer } from '../three-world.js';
import { timeEach } from '../timing.js';

const DELTA = 1 / 60;
const PACE = 10;

const CASES: [options: AfterimageOptions, target?: number][] = [
  [{}, 3],
  [{ tint: [0.2, 0.4, 1], fade: 'subtractive' }],
  [{ mode: 'feedback' }, 2],
  [{ mode: 'feedback', mix: 'add' }, 2],
];

/** A frame function whose clock runs on, so that there is always a trail to fade. */
function ticking(draw: (time: number) => void): () => void {
  let time = 0;
  return () => draw((time += DELTA));
}

/** The share of the screen that is not black. A method that drew no trail would have the sharp frame's. */
function covered(gl: WebGL2RenderingContext, frame: () => void): string {
  const picture = pictureOf(gl, frame);
  let lit = 0;
  for (let at = 0; at < picture.length; at += 4) lit += Number(picture[at] + picture[at + 1] + picture[at + 2] > 0);
  return `${Math.round((400 * lit) / picture.length)}%`;
}

export async function afterimage(): Promise<void> {
  const row = table('Trails at 1080p', ['Scene', 'MSAA', 'Method'.padEnd(42), 'ms  ', 'Lit', 'three ÷ this', 'MB']);
  for (const [name, msaa] of [
    ['cube', false],
    ['swarm', false],
    ['cube', true],
  ] as const) {
    const { movers } = WORLDS[name];
    const label = [name, msaa ? '4' : '0'];
    let threeTime = 0;
    await withContext(1080, false, async (gl) => {
      const { width, height } = gl.canvas;
      const scene = new THREE.Scene();
      const pose = addActors(scene, movers);
      const target = new THREE.WebGLRenderTarget(width, height, { type: THREE.HalfFloatType, samples: msaa ? 4 : 0 });
      const composer = new EffectComposer(threeRenderer(gl), target);
      for (const pass of [new RenderPass(scene, fixedThreeCamera()), new AfterimagePass(0.89), new OutputPass()]) {
        composer.addPass(pass);
      }
      const frame = ticking((time) => {
        pose(PACE * time);
        composer.render(DELTA);
      });
      threeTime = (await timeEach(gl, { frame })).frame;
      row(...label, `three r${THREE.REVISION} AfterimagePass`, threeTime, covered(gl, frame), '', '');
    });

    await withContext(1080, msaa, async (gl) => {
      const renderer = new Renderer(gl, { ...WORLDS[name], scenery: [] });
      const sharp = ticking((time) => renderer.draw(PACE * time));
      row(...label, 'No effect', (await timeEach(gl, { sharp })).sharp, covered(gl, sharp), '', '');

      for (const [options, target] of CASES) {
        const trails = new Afterimage(gl, options);
        const frame = ticking((time) =>
          trails.render({ time, delta: DELTA }, () => {
            if (options.mode) renderer.draw(PACE * time);
            else renderer.drawActors(movers, PACE * time);
          }),
        );
        const ms = (await timeEach(gl, { frame })).frame;
        const megabytes = trails.stats.bytes / 1e6;
        const ratio = target && !msaa ? atLeast(threeTime / ms, target) : `${(threeTime / ms).toFixed(2)}×`;
        const method = [trails.mode, options.mix, options.tint && 'tinted', options.fade].filter(Boolean).join(', ');
        row(...label, method, ms, covered(gl, frame), ratio, msaa ? megabytes : atMost(megabytes, 50, ''));
        trails.dispose();
      }

      const ghosts = new Ghosts(gl);
      const frame = ticking((time) => {
        renderer.draw(PACE * time);
        ghosts.render({ time }, (ghost) => renderer.drawActors(movers, PACE * ghost.time));
      });
      row(
        ...label,
        'Ghosts, 4',
        (await timeEach(gl, { frame })).frame,
        covered(gl, frame),
        '',
        ghosts.stats.bytes / 1e6,
      );
    });
  }
}
