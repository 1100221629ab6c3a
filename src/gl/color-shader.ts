import input from '../../glsl/lib/input.glsl?raw';
import light from '../../glsl/lib/light.glsl?raw';
import output from '../../glsl/lib/output.glsl?raw';
import type { DrawCall } from './draw-call.js';
import { Shader } from './shader.js';

/** A shader that can use glsl/lib's input, light and output functions, compiled for the encoding of the moment. */
export function colorShader({ device, encoding }: DrawCall, source: string, vertexSource?: string): Shader {
  return new Shader(device, input + light + output + source, encoding, vertexSource);
}
