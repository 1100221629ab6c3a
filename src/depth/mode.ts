/**
 * `'clip-control'`: reversed depth in hardware. `'frag-depth'`: reversed depth written by the GLSL chunk.
 * `'standard'`: WebGL's usual depth.
 */
export type DepthMode = 'clip-control' | 'frag-depth' | 'standard';

/** In the order of the constants in the GLSL chunks. */
export const DEPTH_MODES = ['standard', 'clip-control', 'frag-depth'] as const;
