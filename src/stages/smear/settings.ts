import type { MatrixAt } from '../../scene/matrix-at.js';

export interface InBetweensSettings {
  /** Writes the camera's view-projection at a time. Default null, a camera at rest. */
  viewProjectionAt: MatrixAt | null;
  /** Whether pixels without depth stay put when the camera moves, as a flat picture does and a sky does not. Default false. */
  fixedBackground: boolean;
  /** The most instants that are reconstructed from one draw, 2 to 64. Default 12. */
  instants: number;
  /** Shows the motion vectors in place of the picture, to check shaders and matrices. Default false. */
  showMotion: boolean;
}
