import { AfterimagePass as ThreeAfterimagePass } from 'three/addons/postprocessing/AfterimagePass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { Afterimage, type AfterimageOptions, Ghosts } from 'zanzo';
import { AfterimagePass } from 'zanzo/three';
import { Renderer } from '../../demo/world/renderer.js';
import { Town } from '../../demo/world/town.js';
import { WORLDS } from '../../demo/world/worlds.js';
import { withContext } from '../context.js';
import { Judge, pictureOf } from '../quality.js';
import { atMost, table } from '../report.js';
import { composed, DELTA, playing, threeRenderer } from '../three-frames.js';
import { timeAdded, timeEach } from '../timing.js';

const PACE = 10;

const CASES: AfterimageOptions[] = [
  {},
  { tint: [0.2, 0.4, 1], fade: 'subtractive' },
  { mode: 'feedback' },
  { mode: 'feedback', mix: 'add' },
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

/** What trails add to a frame of three's composer, beside three's own pass. */
export async function threeTrails(): Promise<void> {
  const columns = ['MSAA', 'Pass'.padEnd(24), 'Added ms'.padEnd(12), 'Pixels changed', "÷ three's"];
  const row = table("Trails in three's composer: the town at 1080p", columns);
  for (const samples of [0, 4]) {
    await withContext(1080, false, async (gl) => {
      const [town, renderer] = [new Town(), threeRenderer(gl)];
      const passes = {
        "three's AfterimagePass": new ThreeAfterimagePass(),
        AfterimagePass: new AfterimagePass(),
        "the same, mix: 'lighten'": new AfterimagePass({ mix: 'lighten' }),
      };
      const [sharp, ...trailing] = [[], ...Object.values(passes).map((pass) => [pass])].map((effect) =>
        playing(town, composed(renderer, [new RenderPass(town.scene, town.camera), ...effect], samples)),
      );
      const { added } = await timeAdded(gl, sharp, trailing);
      const sharpPicture = pictureOf(gl, sharp);
      Object.keys(passes).forEach((name, index) => {
        const { ms, noise } = added[index];
        const changed = new Judge(pictureOf(gl, trailing[index]), sharpPicture).movingShare;
        const ratio = index ? atMost(ms / added[0].ms, 0.5) : '';
        row(`${samples}`, name, `${ms.toFixed(2)} ± ${noise.toFixed(2)}`, `${Math.round(100 * changed)}%`, ratio);
      });
    });
  }
}

/** What each kind of trail costs in the core. */
export async function afterimage(): Promise<void> {
  const row = table('Trails at 1080p', ['Scene', 'MSAA', 'Method'.padEnd(42), 'ms  ', 'Lit', 'MB']);
  for (const [name, msaa] of [
    ['cube', false],
    ['swarm', false],
    ['cube', true],
  ] as const) {
    const { movers } = WORLDS[name];
    const label = [name, msaa ? '4' : '0'];
    await withContext(1080, msaa, async (gl) => {
      const renderer = new Renderer(gl, { ...WORLDS[name], scenery: [] });
      const sharp = ticking((time) => renderer.draw(PACE * time));
      row(...label, 'No effect', (await timeEach(gl, { sharp })).sharp, covered(gl, sharp), '');

      for (const options of CASES) {
        const trails = new Afterimage(gl, options);
        const frame = ticking((time) =>
          trails.render({ time, delta: DELTA }, () => {
            if (options.mode) renderer.draw(PACE * time);
            else renderer.drawActors(movers, PACE * time);
          }),
        );
        const ms = (await timeEach(gl, { frame })).frame;
        const megabytes = trails.stats.bytes / 1e6;
        const method = [trails.mode, options.mix, options.tint && 'tinted', options.fade].filter(Boolean).join(', ');
        row(...label, method, ms, covered(gl, frame), msaa ? megabytes : atMost(megabytes, 50, ''));
        trails.dispose();
      }

      const ghosts = new Ghosts(gl);
      const frame = ticking((time) => {
        renderer.draw(PACE * time);
        ghosts.render({ time }, (ghost) => renderer.drawActors(movers, PACE * ghost.time));
      });
      row(...label, 'Ghosts, 4', (await timeEach(gl, { frame })).frame, covered(gl, frame), ghosts.stats.bytes / 1e6);
    });
  }
}
