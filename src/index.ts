/** @module zanzo */

export { ZanzoError, type ZanzoErrorCode } from './errors.js';

export type { Frame } from './time/frame-clock.js';
export { applyJitter } from './time/jitter.js';
export type { Phase } from './time/settings.js';
export { subframeTimes } from './time/sample-times.js';
export type { ShutterCurve } from './time/weights.js';

export { bake, type BakeOptions } from './motion-blur/bake.js';
export { MotionBlur, type MotionBlurFrame, type MotionBlurStats } from './motion-blur/motion-blur.js';
export type { MotionBlurOptions } from './motion-blur/settings.js';
export type { Accumulation, AccumulationFormat } from './stages/accumulate/settings.js';
export type { DrawSubframe, Subframe } from './motion-blur/subframe.js';

export { CanvasBlur, type CanvasBlurOptions, type CanvasSubframe, type DrawSource } from './canvas/canvas-blur.js';

export { InBetweens, motionChunks } from './motion-blur/in-betweens.js';
export type { InBetweensSettings } from './stages/smear/settings.js';
export type { MatrixAt } from './scene/matrix-at.js';
export { type MeasuredFrame, MotionMeter, type MovingBox } from './scene/motion-meter.js';
export { type Pose, PoseHistory, type PoseParts } from './scene/pose-history.js';
export type { Quaternion, Vector } from './scene/vectors.js';
export { type Points, PointStreaks, type PointStreaksOptions } from './streaks/point-streaks.js';

export { Afterimage, type AfterimageFrame, type AfterimageStats } from './afterimage/afterimage.js';
export type { Ghost, GhostsFrame } from './afterimage/ghost-renderer.js';
export { Ghosts, type GhostsOptions, type GhostsStats } from './afterimage/ghosts.js';
export type { AfterimageOptions } from './afterimage/settings.js';
export type { Rgb, Rgba } from './stages/fade/settings.js';
export type { Bounds } from './gl/output/bounds.js';
export type { DrawScene, SceneView } from './gl/offscreen/offscreen-scene.js';

export type { DepthChunks } from './depth/chunks.js';
export { type DrawItem, DrawOrder } from './depth/draw-order.js';
export type { DepthMode } from './depth/mode.js';
export type { Ray } from './depth/picking.js';
export {
  type DepthAdvice,
  depthAdvice,
  type DepthSetup,
  depthStep,
  fightDistance,
  safeGap,
} from './depth/precision.js';
export { ReversedZ, type ReversedZOptions, type ReversedZStats } from './depth/reversed-z.js';
export { WeightedTransparency, type WeightedTransparencyOptions } from './depth/weighted-transparency.js';
