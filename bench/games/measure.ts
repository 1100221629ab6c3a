import type { MotionBlurPassStats } from 'zanzo/three';
import { type AddedTime, timeAdded } from '../timing.js';
import type { Host, Method } from './hosts.js';
import { arrive, drawFrame, judgeAt, pictureAt } from './playback.js';

export interface Result extends AddedTime {
  psnr: number;
  /** Of a pass: its stats in the frame that was scored. */
  stats?: MotionBlurPassStats;
  /** Of a pass: how many of the timed frames had each plan. */
  timedPlans: Map<string, number>;
  /** Whether the frame after the last timed one was clearly nearer to its exposure's mean than a sharp frame. */
  stillBlurred: boolean;
}

export interface Measurement {
  sharp: { ms: number; psnr: number; movingShare: number };
  results: Result[];
}

export function planOf({ subframes, inBetweens, stillLayer, shutter }: MotionBlurPassStats): string {
  const parts = [subframes, inBetweens && 'in-betweens', stillLayer && 'still layer', `shutter ${shutter.toFixed(2)}`];
  return parts.filter((part) => part !== false).join(', ');
}

/** Scores each method at frame 0, and then times them all, as they are, over the frames that follow. */
export async function measure(host: Host, methods: readonly Method[]): Promise<Measurement> {
  const judge = judgeAt(host, 0);
  const scores = [];
  for (const method of methods) {
    const picture = await arrive(host, method);
    const stats = method.pass && { ...method.pass.stats };
    scores.push({ psnr: judge.psnr(picture), stats, timedPlans: new Map<string, number>() });
  }

  const timed = scores.map(({ timedPlans }, index) => (frame: number): void => {
    const { pass } = methods[index];
    drawFrame(host, methods[index], frame);
    const plan = pass && planOf(pass.stats);
    if (plan) timedPlans.set(plan, (timedPlans.get(plan) ?? 0) + 1);
  });
  const { baseline, added, frames } = await timeAdded(host.gl, (frame) => drawFrame(host, host.sharp, frame), timed);

  const lastPictures = methods.map((method) => {
    // The node's velocities start from the pose drawn last, by any method.
    drawFrame(host, method, frames + 1);
    return pictureAt(host, method, frames + 2);
  });
  const lastJudge = judgeAt(host, frames + 2, 12);
  const clearlyBlurred = lastJudge.sharpPsnr + 0.5;
  return {
    sharp: { ms: baseline, psnr: judge.sharpPsnr, movingShare: judge.movingShare },
    results: scores.map((score, index) => ({
      ...score,
      ...added[index],
      stillBlurred: lastJudge.psnr(lastPictures[index]) > clearlyBlurred,
    })),
  };
}
