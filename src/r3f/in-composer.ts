import type { CopyPass, EffectComposer, Pass } from 'postprocessing';
import { createElement, type ReactNode, useLayoutEffect, useMemo } from 'react';
import type { Texture } from 'three';
import type { AfterimagePass } from '../three/afterimage-pass.js';
import type { ComposerState } from './find-composer.js';
import { drawSteps, type Step, takeOverRender } from './scene-steps.js';

/** `<EffectComposer>` takes only instances of pmndrs's `Pass`, so this makes one that stands for `pass`. */
function standIn(composer: EffectComposer, pass: AfterimagePass): Pass {
  const copyPass = Reflect.get(composer, 'copyPass') as CopyPass;
  const PmndrsPass = Object.getPrototypeOf(copyPass.constructor) as typeof Pass;
  return new (class extends PmndrsPass {
    override name = 'AfterimagePass';
    override needsSwap = false;

    override initialize(): void {
      pass.initialize();
      // Once the buffers have swapped, the scene's depth is only in the composer's copy.
      this.needsDepthTexture = composer.passes.some(({ needsSwap }) => needsSwap);
    }

    override getDepthTexture(): Texture {
      return pass.getDepthTexture()!;
    }

    override setDepthTexture(depthTexture: Texture | null): void {
      pass.setDepthTexture(depthTexture);
    }

    override render(...call: Parameters<Pass['render']>): void {
      // The last pass must show the picture, even if it is switched off.
      const drawn = pass.enabled ? pass : this.renderToScreen ? copyPass : null;
      this.needsSwap = false;
      if (!drawn) return;
      drawn.renderToScreen = this.renderToScreen;
      drawn.render(...call);
      this.needsSwap = drawn.needsSwap;
    }
  })();
}

/** Trails take their place among the effects. */
function AmongEffects({ pass, state }: { pass: AfterimagePass; state: ComposerState }): ReactNode {
  const { composer, requestRebuild } = state;
  const object = useMemo(() => standIn(composer, pass), [composer, pass]);
  useLayoutEffect(() => {
    requestRebuild?.();
    return requestRebuild;
  }, [object, requestRebuild]);
  return createElement('primitive', { object });
}

/** Blur and ghosts take over the composer's first pass, which renders the scene, wherever they are written. */
function InRenderPass({ state: { composer, scene, camera }, ...step }: Step & { state: ComposerState }): null {
  const { role, pass } = step;
  useLayoutEffect(() => {
    const [renderPass] = composer.passes;
    // A composer that is about to be replaced has been emptied.
    if (!renderPass) return;
    pass.initialize();
    return takeOverRender(renderPass, { role, pass } as Step, (steps, render) => (...call) => {
      const [renderer, , , delta] = call;
      drawSteps(steps, renderer, { scene, camera, delta }, (blur) => {
        if (!blur) return render(...call);
        blur.renderToScreen = renderPass.renderToScreen;
        blur.render(...call);
      });
    });
  }, [composer, scene, camera, role, pass]);
  return null;
}

/** Draws a pass in @react-three/postprocessing's `<EffectComposer>`. */
export function InComposer(props: Step & { state: ComposerState }): ReactNode {
  const { pass, state } = props;
  // The pass may hold on to the buffers of a composer that is gone.
  useLayoutEffect(
    () => () => {
      pass.dispose();
      pass.reset();
    },
    [pass, state.composer],
  );
  return props.role === 'Afterimage' ? createElement(AmongEffects, props) : createElement(InRenderPass, props);
}
