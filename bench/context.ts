import { QUERY } from './query.js';

/** `?scale=0.25` shrinks every canvas, to check the pictures on a software renderer. */
export const SCALE = Number(QUERY.get('scale') ?? 1);

/** Runs `use` with a fresh 16:9 context, and fails if it left a GL error. */
export async function withContext(
  height: number,
  antialias: boolean,
  use: (gl: WebGL2RenderingContext) => Promise<void> | void,
): Promise<void> {
  const canvas = document.createElement('canvas');
  canvas.height = Math.round(height * SCALE);
  canvas.width = Math.round((canvas.height * 16) / 9);
  const gl = canvas.getContext('webgl2', { antialias, powerPreference: 'high-performance' });
  if (!gl) throw new Error('The benchmark needs WebGL2.');
  await use(gl);
  const error = gl.getError();
  if (error) throw new Error(`GL error 0x${error.toString(16)}`);
  gl.getExtension('WEBGL_lose_context')?.loseContext();
}
