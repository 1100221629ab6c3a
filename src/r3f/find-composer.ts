// All that the components use of React beyond its documented API.

import type { EffectComposer } from 'postprocessing';
import { Component, type Context, createElement, type ReactNode } from 'react';
import type { Camera, Scene } from 'three';

/** The context of @react-three/postprocessing's `<EffectComposer>`. */
export interface ComposerState {
  composer: EffectComposer;
  scene: Scene;
  camera: Camera;
  /** Versions without it rebuild whenever the composer's children change. */
  requestRebuild?: () => void;
}

interface Fiber {
  return: Fiber | null;
  type: unknown;
  memoizedProps: { value?: Partial<ComposerState> | null } | null;
}

/** Importing the composer's context would make every game install its package, so this looks for it up the tree. */
export class FindComposer extends Component<{ children: (state: ComposerState | null) => ReactNode }> {
  override render(): ReactNode {
    const { children } = this.props;
    for (let fiber = Reflect.get(this, '_reactInternals') as Fiber | null; fiber; fiber = fiber.return) {
      const Consumer = (fiber.type as Partial<Context<ComposerState>> | null)?.Consumer;
      const value = fiber.memoizedProps?.value;
      if (Consumer && value?.composer && 'normalPass' in value) return createElement(Consumer, { children });
    }
    return children(null);
  }
}
