import read from '../../glsl/chunks/depth-read.glsl?raw';
import fragment from '../../glsl/chunks/depth.frag?raw';
import vertex from '../../glsl/chunks/depth.vert?raw';
import { DEPTH_MODES, type DepthMode } from './mode.js';

/** GLSL ES 3.00, to put after a shader's `#version` line. */
export interface DepthChunks {
  /** `zanzoDepth()` and `ZANZO_FAR_Z`. */
  readonly vertex: string;
  /** `zanzoDepth()`. */
  readonly fragment: string;
  /** `zanzoDistance`, `zanzoPosition`, `zanzoWindowPosition` and `ZANZO_FAR_DEPTH`. */
  readonly read: string;
}

export function depthChunks(mode: DepthMode): DepthChunks {
  const define = `\n#define ZANZO_DEPTH_MODE ${DEPTH_MODES.indexOf(mode)}\n`;
  return { vertex: define + vertex, fragment: define + fragment, read: define + read };
}
