import { canvasMean } from '../canvas-mean.js';
import { Judge, pictureOf } from '../quality.js';
import { DELTA } from '../three-frames.js';
import { nextAnimationFrame } from '../timing.js';
import { type Host, type Method, SHUTTER } from './hosts.js';

/** Under 1.2 px apart, in the longest streak that a shot may have. */
const REFERENCE_SUBFRAMES = 64;

/** Frames are numbered so that the exposure of frame 0 is the same stretch of the shot in every host. */
export function drawFrame({ shot, lag }: Host, method: Method, frame: number): void {
  shot.pose((frame + lag) * DELTA);
  method.draw();
}

export function pictureAt(host: Host, method: Method, frame: number): Uint8Array {
  return pictureOf(host.gl, () => drawFrame(host, method, frame));
}

/** Judges by the mean of the host's own sharp frames over the exposure of `frame`. */
export function judgeAt(host: Host, frame: number, subframes = REFERENCE_SUBFRAMES): Judge {
  // At the exposure's middle in every host, so that the same pixels count as moving.
  const sharp = pictureAt(host, host.sharp, frame - host.lag);
  const drawAt = (time: number): void => drawFrame(host, host.sharp, frame - host.lag + SHUTTER * time);
  return new Judge(canvasMean(host.gl, drawAt, subframes), sharp);
}

/** Plays up to frame 0 in a live loop, and returns its picture. A planner gets its measurements only between tasks. */
export async function arrive(host: Host, method: Method): Promise<Uint8Array> {
  for (let frame = method.pass?.subframes === 'auto' ? -60 : -8; frame < 0; frame++) {
    drawFrame(host, method, frame);
    host.gl.flush();
    await nextAnimationFrame();
  }
  return pictureAt(host, method, 0);
}
