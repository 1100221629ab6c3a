import input from '../../glsl/lib/input.glsl?raw';
import light from '../../glsl/lib/light.glsl?raw';
import output from '../../glsl/lib/output.glsl?raw';
import type { PassContext } from './pass-context.js';
import { Program } from './program.js';

/** The input, light and output functions of glsl/lib. They need the draw call's encoding as a shared variant. */
export const COLOR_FUNCTIONS = input + light + output;

/** A shader that can use those, compiled for the encoding of the moment. */
export function colorShader({ resources, encoding }: PassContext, source: string): Program {
  return new Program(resources, COLOR_FUNCTIONS + source, encoding);
}
