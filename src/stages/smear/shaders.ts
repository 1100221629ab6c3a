import motion from '../../../glsl/chunks/motion-common.glsl?raw';
import nearness from '../../../glsl/lib/nearness.glsl?raw';
import common from '../../../glsl/smear/common.glsl?raw';
import gather from '../../../glsl/smear/gather.frag?raw';
import neighbourMax from '../../../glsl/smear/neighbour-max.frag?raw';
import tileMax from '../../../glsl/smear/tile-max.frag?raw';

/** What a shader needs to write the velocity buffer, and what one needs to read it. */
export const VELOCITY_WRITER = motion + nearness;
export const VELOCITY_READER = nearness + common;

export const TILE_MAX = VELOCITY_READER + tileMax;
export const NEIGHBOUR_MAX = VELOCITY_READER + neighbourMax;
export const GATHER = VELOCITY_READER + gather;
