import { mat4 } from 'gl-matrix';

/** Gives a matrix as it is at `time`: it writes `out`, or returns a matrix of its own. */
export type MatrixAt = (out: Float64Array, time: number) => unknown;

/** An identity matrix to give to a `MatrixAt`, in double precision. */
export function newOutMatrix(): Float64Array {
  return Float64Array.from(mat4.create());
}

export function readMatrix(matrixAt: MatrixAt, out: Float64Array, time: number): void {
  const result = matrixAt(out, time) as ArrayLike<number> | null | undefined;
  if (result !== out && result?.length === 16) out.set(result);
}
