import type { Camera, Scene, WebGLRenderer } from 'three';
import type { AfterimagePass } from '../three/afterimage-pass.js';
import type { GhostPass } from '../three/ghost-pass.js';
import type { MotionBlurPass } from '../three/motion-blur-pass.js';

/** A component's pass. The role stands in for `instanceof`, which would bring all three passes into a game. */
export type Step =
  | { role: 'MotionBlur'; pass: MotionBlurPass }
  | { role: 'Ghosts'; pass: GhostPass }
  | { role: 'Afterimage'; pass: AfterimagePass };

/**
 * Draws a scene by its steps, in the one order that works: ghosts need the scene's depth, and trails its whole picture.
 * `drawScene` gets the blur that takes the place of the plain render, if there is one.
 */
export function drawSteps(
  steps: readonly Step[],
  renderer: WebGLRenderer,
  { scene, camera, delta }: { scene: Scene; camera: Camera; delta: number | undefined },
  drawScene: (blur: MotionBlurPass | undefined) => void,
): void {
  const enabled = steps.filter(({ pass }) => pass.enabled);
  for (const { role, pass } of enabled) if (role !== 'Afterimage') Object.assign(pass, { scene, camera });
  drawScene(enabled.find((step) => step.role === 'MotionBlur')?.pass);
  for (const { role, pass } of enabled) if (role === 'Ghosts') pass.draw(renderer, delta);
  for (const { role, pass } of enabled) if (role === 'Afterimage') pass.draw(renderer, delta);
}

const takeovers = new WeakMap<object, { steps: Step[]; restore(): void }>();

/**
 * Adds `step` to those that have taken over `owner.render`, and returns the function that takes it out. The first has
 * `wrap` make the method that they share, and the last to leave puts the owner's own back.
 */
export function takeOverRender<Call extends unknown[], Own extends Step>(
  owner: { render: (...call: Call) => void },
  step: Own,
  wrap: (steps: readonly Own[], render: (...call: Call) => void) => (...call: Call) => void,
): () => void {
  if (!takeovers.has(owner)) {
    const { render } = owner;
    const steps: Own[] = [];
    const wrapper = (owner.render = wrap(steps, render.bind(owner)));
    const restore = (): void => {
      // If a profiler has wrapped it in turn, it stays, and serves any later steps.
      if (owner.render !== wrapper) return;
      owner.render = render;
      takeovers.delete(owner);
    };
    takeovers.set(owner, { steps, restore });
  }
  const takeover = takeovers.get(owner)!;
  const { steps } = takeover;
  steps.push(step);
  return () => {
    steps.splice(steps.indexOf(step), 1);
    if (steps.length === 0) takeover.restore();
  };
}
