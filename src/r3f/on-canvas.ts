import { useFrame, useThree } from '@react-three/fiber';
import { useLayoutEffect, useMemo } from 'react';
import type { Scene, WebGLRenderer } from 'three';
import { ZanzoError } from '../errors.js';
import { drawSteps, type Step, takeOverRender } from './scene-steps.js';

type CanvasStep = Step & {
  readonly scene: Scene;
  /** That of the frame, until the step has been drawn in it. */
  delta: number | null;
  /** Whether anything has been rendered to the canvas in this frame. */
  canvasUsed: boolean;
};

/** After those who render the scene themselves, such as drei's `Hud` at 1, and before those who draw over it at 2. */
const PRIORITY = 1.5;

/** Has the first render of a scene to the canvas in each frame go through its steps, whoever makes it. */
function withSteps(
  renderer: WebGLRenderer,
  steps: readonly CanvasStep[],
  render: WebGLRenderer['render'],
): WebGLRenderer['render'] {
  return (scene, camera) => {
    if (renderer.getRenderTarget()) return render(scene, camera);
    for (const step of steps) step.canvasUsed = true;
    const due = steps.filter((step) => step.scene === scene && step.delta !== null);
    if (due.length === 0) return render(scene, camera);
    const delta = due[0].delta!;
    for (const step of due) step.delta = null;
    drawSteps(due, renderer, { scene: due[0].scene, camera, delta }, (blur) =>
      blur ? blur.draw(renderer, delta) : render(scene, camera),
    );
  };
}

/** Draws a pass where there is no composer. */
export function OnCanvas({ role, pass }: Step): null {
  const renderer = useThree((state) => state.gl);
  const scene = useThree((state) => state.scene);
  const camera = useThree((state) => state.camera);
  // Whoever made a portal, such as drei's `View`, renders it.
  const inPortal = useThree((state) => state.previousRoot !== undefined);
  const step = useMemo(
    () => ({ role, pass, scene, delta: null, canvasUsed: false }) as CanvasStep,
    [role, pass, scene],
  );

  useLayoutEffect(
    () => takeOverRender(renderer, step, (steps, render) => withSteps(renderer, steps, render)),
    [renderer, step],
  );
  useLayoutEffect(() => pass.reset(), [pass, scene, camera]);
  useFrame((_, delta) => {
    step.delta = delta;
    step.canvasUsed = false;
  });
  useFrame(
    (state) => {
      if (inPortal || step.delta === null) return;
      if (!step.canvasUsed) return renderer.render(scene, state.camera);
      if (!pass.enabled) return;
      const message = `<${role}>: this frame was drawn without a render of the scene to the canvas, as by a composer.`;
      throw new ZanzoError('bad-argument', `${message} Put <${role}> inside the <EffectComposer> or the <View>.`);
    },
    inPortal ? 0 : PRIORITY,
  );
  return null;
}
