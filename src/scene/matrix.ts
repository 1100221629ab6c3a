import type { mat4 } from 'gl-matrix';

/** An identity matrix in double precision, which gl-matrix's own are not. The fraction makes it doubles from the start. */
export function newMatrix(): mat4 {
  return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1.5].fill(1, 15);
}
