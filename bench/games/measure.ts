import type { MotionBlurPassStats } from 'zanzo/three';
import { type AddedTime, timeAdded } from '../timing.js';
import type { Host, Method } from './hosts.js';
import { arrive, drawFrame, judgeAt, pictureAt } from './playback.js';

export interface Result extends AddedTime {
  psnr: number;
  /** Of a pass: its stats in the last frame that was scored. */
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

/** Two seconds apart, because one frame can flatter a method by a dB or two. Timing starts after the last. */
const SCORED_FRAMES = [240, 120, 0];

/** Scores each method by its mean over three frames, and then times them all, as they are, over the frames that follow. */
export async function measure(host: Host, methods: readonly Method[]): Promise<Measurement> {
  const sharp = { psnr: 0, movingShare: 0 };
  const scores = methods.map(() => ({
    psnr: 0,
    stats: undefined as MotionBlurPassStats | undefined,
    timedPlans: new Map<string, number>(),
  }));
  for (const frame of SCORED_FRAMES) {
    const judge = judgeAt(host, frame);
    sharp.psnr += judge.sharpPsnr / SCORED_FRAMES.length;
    sharp.movingShare += judge.movingShare / SCORED_FRAMES.length;
    for (const [index, method] of methods.entries()) {
      scores[index].psnr += judge.psnr(await arrive(host, method, frame)) / SCORED_FRAMES.length;
      scores[index].stats = method.pass && { ...method.pass.stats };
    }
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
    sharp: { ms: baseline, ...sharp },
    results: scores.map((score, index) => ({
      ...score,
      ...added[index],
      stillBlurred: lastJudge.psnr(lastPictures[index]) > clearlyBlurred,
    })),
  };
}
