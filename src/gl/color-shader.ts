import input from '../../glsl/lib/input.glsl?raw';
import light from '../../glsl/lib/light.glsl?raw';
import output from '../../glsl/lib/output.glsl?raw';
import type { Device } from './device.js';
import type { Encoding } from './encoding.js';
import { Shader } from './shader.js';

/** A shader that can use glsl/lib's input, light and output functions, compiled for the encoding of the moment. */
export function colorShader(device: Device, encoding: Encoding, source: string, vertexSource?: string): Shader {
  return new Shader(device, input + light + output + source, encoding, vertexSource);
}
