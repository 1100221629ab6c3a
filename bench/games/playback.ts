import { canvasMean } from '../canvas-mean.js';
import { Judge, pictureOf } from '../quality.js';
import { DELTA } from '../three-frames.js';
import { nextAnimationFrame } from '../timing.js';
import { type Host, type Method, SHUTTER } from './hosts.js';

/** Under 1.2 px apart, in the longest streak that a shot may have. */
const REFERENCE_SUBFRAMES = 64;

/** Frames are numbered so that the exposure of a frame is the same stretch of the shot for every method. */
export function drawFrame({ shot }: Host, method: Method, frame: number): void {
  shot.pose((frame + (method.lag ?? 0)) * DELTA);
  method.draw();
}

export function pictureAt(host: Host, method: Method, frame: number): Uint8Array {
  return pictureOf(host.gl, () => drawFrame(host, method, frame));
}

/** Judges by the mean of the host's own sharp frames over the exposure of `frame`. */
export function judgeAt(host: Host, frame: number, subframes = REFERENCE_SUBFRAMES): Judge {
  const sharp = pictureAt(host, host.sharp, frame);
  const drawAt = (time: number): void => drawFrame(host, host.sharp, frame + SHUTTER * time);
  return new Judge(canvasMean(host.gl, drawAt, subframes), sharp);
}

/** Plays up to `last` in a live loop, and returns its picture. A budget gets its measurements only between tasks. */
export async function arrive(host: Host, method: Method, last: number): Promise<Uint8Array> {
  for (let frame = last - (method.pass?.budget ? 40 : 6); frame < last; frame++) {
    drawFrame(host, method, frame);
    host.gl.flush();
    await nextAnimationFrame();
  }
  return pictureAt(host, method, last);
}
