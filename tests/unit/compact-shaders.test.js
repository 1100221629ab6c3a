import { expect, test } from 'vitest';
import { compactorFor } from '../../scripts/compact-shaders.js';

const compacted = (shaders, chunks = []) => [...shaders, ...chunks].map(compactorFor(shaders, chunks));

test('a top-level name is the same in every file, and a uniform, a field and a built-in keep theirs', () => {
  const library = 'uniform float gain;\n// Doubles.\nfloat louder(float level) {\n  return 2.0 * gain * level;\n}\n';
  const user =
    'out vec4 color;\nvoid main() {\n  vec2 xy = gl_FragCoord.xy, other = xy;\n  color.r = louder(other.x);\n}\n';
  expect(compacted([library, user])).toEqual([
    'uniform float gain;float Aa(float a){return 2.*gain*a;}\n',
    'out vec4 color;void main(){vec2 a=gl_FragCoord.xy,b=a;color.r=Aa(b.x);}\n',
  ]);
});

test('a short name is not given twice', () => {
  expect(compacted(['void main() { float a = 0.5, half_a = a; }'])).toEqual(['void main(){float a=.5,b=a;}\n']);
});

test("the names that a directive or an engine's chunk may use stay, and directives keep their lines", () => {
  const glsl = '#define TWICE (2.0 * size)\nfloat size;\nvoid main() {\n  vec3 transformed;\n#include <morph>\n}\n';
  expect(compacted([glsl])).toEqual([
    '#define TWICE (2.0 * size)\nfloat size;void main(){vec3 transformed;\n#include <morph>\n}\n',
  ]);
});

test("a chunk for a game's shaders keeps its names, also where another file calls it", () => {
  const chunk = 'float zanzoKey(float depth) { return depth; }';
  const user = 'void main() { zanzoKey(1.0); }';
  expect(compacted([user, chunk], [chunk]).slice(0, 2)).toEqual([
    'void main(){zanzoKey(1.);}\n',
    'float zanzoKey(float depth){return depth;}\n',
  ]);
});

test('signs do not join into other operators, and numbers keep their values', () => {
  expect(compacted(['void main() { x = y - -0.0 + +10.05 - 100.0 * 1.0e3 + 1e-9; }'])).toEqual([
    'void main(){x=y- -0.+ +10.05-100.*1.0e3+1e-9;}\n',
  ]);
});
