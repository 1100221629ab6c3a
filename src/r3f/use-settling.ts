import { addEffect, type RootState, useFrame } from '@react-three/fiber';
import { useRef } from 'react';
import type { WebGLRenderer } from 'three';

/** The canvases whose next frame is asked for by a pass, and those whose current frame nothing else has asked for. */
const requested = new WeakSet<WebGLRenderer>();
const inExtraFrame = new WeakSet<WebGLRenderer>();

/**
 * Fiber counts requests for a frame, and makes none for a changed prop while that count is above 0. So this one keeps
 * the loop running with a count of 0, which shows just before the frame whether the game has asked for it too.
 */
function requestExtraFrame({ gl, internal, invalidate }: RootState): void {
  if (internal.frames > 0 || requested.has(gl)) return;
  invalidate();
  if (internal.frames === 0) return;
  internal.frames = 0;
  requested.add(gl);
  const unsubscribe = addEffect(() => {
    unsubscribe();
    requested.delete(gl);
    if (internal.frames === 0) inExtraFrame.add(gl);
    invalidate();
  });
}

/**
 * Under `frameloop="demand"`, draws on after the game's last frame for as long as the pass shows the past, which `lasts`
 * gives in seconds. The last frame is drawn afresh, so it is clean even if a `useFrame` keeps moving something.
 */
export function useSettling(pass: { enabled: boolean; reset(): void }, lasts: () => number): void {
  const quiet = useRef(0);
  useFrame(({ gl, frameloop, get }, delta) => {
    if (frameloop !== 'demand') return;
    quiet.current = inExtraFrame.has(gl) ? quiet.current + delta : 0;
    const ends = lasts() > 0 && quiet.current >= lasts();
    if (ends) pass.reset();
    // After the whole frame, whichever callback draws it.
    queueMicrotask(() => {
      inExtraFrame.delete(gl);
      if (pass.enabled && !ends && lasts() > 0) requestExtraFrame(get());
    });
  });
}
