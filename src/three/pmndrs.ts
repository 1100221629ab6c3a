// pmndrs's `Pass` type has protected members, so only a subclass fits it, and that would need the package at run time.
// In a game without the package TypeScript ignores this declaration, as long as it names nothing from there.

import type { AfterimagePass } from './afterimage-pass.js';
import type { GhostPass } from './ghost-pass.js';
import type { MotionBlurPass } from './motion-blur-pass.js';

type PassOf<Composer> =
  AfterimagePass | GhostPass | MotionBlurPass | (Composer extends { passes: (infer Pass)[] } ? Pass : never);

declare module 'postprocessing' {
  interface EffectComposer {
    addPass(pass: PassOf<EffectComposer>, index?: number): void;
    removePass(pass: PassOf<EffectComposer>): void;
  }
}
