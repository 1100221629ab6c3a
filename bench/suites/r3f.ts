import type { EffectComposer } from 'postprocessing';
import { createElement, createRef, type ReactNode } from 'react';
import * as THREE from 'three';
import { AfterimagePass, GhostPass, MotionBlurPass } from 'zanzo/three';
import { Town } from '../../demo/world/town.js';
import { withContext } from '../context.js';
import { Judge, pictureOf } from '../quality.js';
import { table } from '../report.js';
import { DELTA, playing, threeRenderer } from '../three-frames.js';
import { type AddedTime, nextTask, timeAdded } from '../timing.js';

type Pass = AfterimagePass | GhostPass | MotionBlurPass;

const shown = ({ ms, noise }: AddedTime): string => `${ms.toFixed(2)} ± ${noise.toFixed(2)}`;

/** What each component of `zanzo/r3f` adds to a frame of React Three Fiber, beside its pass wired in by hand. */
export async function r3f(): Promise<void> {
  const [fiber, effects, { Afterimage, Ghosts, MotionBlur }] = await Promise.all([
    import('@react-three/fiber'),
    import('@react-three/postprocessing'),
    import('zanzo/r3f'),
  ]);
  fiber.extend({ Group: THREE.Group });
  const columns = [
    'Host    ',
    'Effect    ',
    'Bare pass   ',
    'Component   ',
    'Difference   ',
    'Renders',
    'Pixels changed',
  ];
  const row = table('React Three Fiber: milliseconds added to the town at 1080p', columns);

  function DrawnByHand({ pass }: { pass: Pass }): null {
    return fiber.useFrame(({ gl, scene, camera }, delta) => {
      if (!(pass instanceof MotionBlurPass)) gl.render(scene, camera);
      pass.draw(gl, delta);
    }, 1);
  }

  for (const inComposer of [false, true]) {
    await withContext(1080, !inComposer, async (gl) => {
      const [town, renderer] = [new Town(), threeRenderer(gl)];
      const { scene, camera, runner } = town;
      const size = { width: gl.canvas.width, height: gl.canvas.height, top: 0, left: 0 };
      const roots: { unmount(): void }[] = [];

      /** A root of its own on the one renderer, with either a component or a bare pass. */
      async function framesOf(component: ReactNode, pass?: Pass): Promise<() => void> {
        const root = fiber.createRoot(document.createElement('canvas'));
        const composer = createRef<EffectComposer>();
        roots.push(root);
        await root.configure({ gl: renderer, scene, camera, size, dpr: 1, shadows: 'percentage', frameloop: 'never' });
        const children = [component, createElement(effects.Vignette, { key: 'last' })];
        const store = root.render(
          inComposer
            ? createElement(effects.EffectComposer, { ref: composer, children })
            : (component ?? (pass && createElement(DrawnByHand, { pass }))),
        );
        while (inComposer && (composer.current?.passes.length ?? 0) < 2) await nextTask();
        if (pass && composer.current) {
          composer.current.passes[0].enabled = !(pass instanceof MotionBlurPass);
          composer.current.addPass(pass, 1);
        }
        let time = 0;
        return playing(town, () => store.getState().advance((time += DELTA)));
      }

      const cases = {
        MotionBlur: [createElement(MotionBlur, { key: 0 }), new MotionBlurPass(scene, camera)],
        Afterimage: [createElement(Afterimage, { key: 0 }), new AfterimagePass()],
        Ghosts: [createElement(Ghosts, { key: 0, object: runner }), new GhostPass(scene, camera, runner)],
      } as const;
      const sharp = await framesOf(null);
      const frames: (() => void)[] = [];
      for (const [component, pass] of Object.values(cases))
        frames.push(await framesOf(null, pass), await framesOf(component));

      const { added } = await timeAdded(gl, sharp, frames);
      const sharpPicture = pictureOf(gl, sharp);
      const checks = frames.map((frame) => {
        let renders = 0;
        scene.onBeforeRender = () => void renders++;
        const { movingShare } = new Judge(pictureOf(gl, frame), sharpPicture);
        return [`${renders}`, `${(100 * movingShare).toFixed(1)}%`];
      });
      Object.keys(cases).forEach((name, index) => {
        const [bare, component] = added.slice(2 * index);
        const difference = { ms: component.ms - bare.ms, noise: Math.hypot(component.noise, bare.noise) };
        const both = [0, 1].map((check) => `${checks[2 * index][check]}, ${checks[2 * index + 1][check]}`);
        row(inComposer ? 'Composer' : 'Canvas', name, ...[bare, component, difference].map(shown), ...both);
      });
      for (const root of roots) root.unmount();
    });
  }
}
