import { useFrame } from '@react-three/fiber';
import { createElement, type ReactNode, type RefObject, useState } from 'react';
import { Camera, Object3D, Scene } from 'three';
import { type Check, either, oneOf, validate } from '../checks.js';
import { AfterimagePass, type AfterimagePassOptions } from '../three/afterimage-pass.js';
import { GhostPass, type GhostPassOptions } from '../three/ghost-pass.js';
import { MotionBlurPass, type MotionBlurPassOptions } from '../three/motion-blur-pass.js';
import { OBJECT_3D } from '../three/objects.js';
import { FindComposer } from './find-composer.js';
import { InComposer } from './in-composer.js';
import { OnCanvas } from './on-canvas.js';
import type { Step } from './scene-steps.js';
import { useSettling } from './use-settling.js';
import { type PassProps, usePass } from './use-pass.js';

export interface MotionBlurProps extends MotionBlurPassOptions, PassProps<MotionBlurPass> {}

export interface AfterimageProps extends AfterimagePassOptions, PassProps<AfterimagePass> {}

export interface GhostsProps extends GhostPassOptions, PassProps<GhostPass> {
  /** What leaves ghosts, with its descendants. A ref is read in every frame, and null has no ghosts. */
  object: Object3D | RefObject<Object3D | null> | null;
}

/** Seconds without a frame after which a scene is at rest, and not between two pointer events. */
const REST = 0.05;
/** A white trail is below half a level of 255 after this many. */
const HALF_LIVES = 13;

const REF: Check = { allowed: 'a ref to one', accepts: (value) => 'current' in Object(value) };

function place(step: Step): ReactNode {
  return createElement(FindComposer, {
    children: (state) => (state ? createElement(InComposer, { ...step, state }) : createElement(OnCanvas, step)),
  });
}

/** Motion blur for the whole scene. Put it in a `<Canvas>`, or in its `<EffectComposer>` if it has one. */
export function MotionBlur(props: MotionBlurProps): ReactNode {
  // A pass is given its scene and camera in every frame.
  const pass = usePass('<MotionBlur>', () => new MotionBlurPass(new Scene(), new Camera()), props);
  useSettling(pass, () => (pass.stats.shutter === 0 ? 0 : REST));
  return place({ role: 'MotionBlur', pass });
}

/** Trails behind everything that moves. Put it in a `<Canvas>`, or in its `<EffectComposer>` if it has one. */
export function Afterimage(props: AfterimageProps): ReactNode {
  const pass = usePass('<Afterimage>', () => new AfterimagePass(), props);
  useSettling(pass, () => HALF_LIVES * pass.halfLife);
  return place({ role: 'Afterimage', pass });
}

/** Copies of one object as it was in earlier frames. Put it in a `<Canvas>`, or in its `<EffectComposer>` if it has one. */
export function Ghosts({ object, ...props }: GhostsProps): ReactNode {
  validate('<Ghosts>', 'object', object, either(OBJECT_3D, REF, oneOf(null)));
  const [nothing] = useState(() => new Object3D());
  const pass = usePass('<Ghosts>', () => new GhostPass(new Scene(), new Camera(), nothing), props);
  useFrame(() => (pass.object = (object && 'current' in object ? object.current : object) ?? nothing));
  useSettling(pass, () => pass.count * pass.spacing);
  return place({ role: 'Ghosts', pass });
}
