import { mat4 } from 'gl-matrix';

/** Gives a matrix as it is at `time`: it writes `out`, or returns a matrix of its own. */
export type MatrixAt = (out: Float64Array, time: number) => unknown;

/** An identity matrix to give to a `MatrixAt`, in double precision. */
export function newOutMatrix(): Float64Array {
  return Float64Array.from(mat4.create());
}

/** `owner` is the `this` of a `matrixAt` that is a method. */
export function readMatrix(matrixAt: MatrixAt, out: Float64Array, time: number, owner?: object): void {
  const result = matrixAt.call(owner, out, time) as ArrayLike<number> | null | undefined;
  if (result !== out && result?.length === 16) out.set(result);
}
