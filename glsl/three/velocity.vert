// Places a mover of three.js at the start of the slice, as it was drawn, and at the end of the slice. three sets the
// uniforms of its own chunks. Defines: USE_SKINNING, USE_INSTANCING, USE_BATCHING, USE_MORPHTARGETS, POINTS, SPRITE, CUTOUT.
#ifdef USE_INSTANCING_MORPH
uniform sampler2D morphTexture;
#endif
precision highp sampler2DArray;
#include <batching_pars_vertex>
#include <morphtarget_pars_vertex>
in vec3 position;
in vec2 uv;
// The model-view-projections at those three times. An attached skin's bones take the model's place.
#ifdef USE_SKINNING
// So all skins have the same three. three skips a matrix that has not changed, but never an array.
uniform mat4 beforeToClip, nowToClip, afterToClip, bindMatrix;
#define TO_CLIP(time) (time == 0 ? beforeToClip : time == 1 ? nowToClip : afterToClip)
#else
uniform mat4 toClip[3];
#define TO_CLIP(time) toClip[time]
#endif
// For a skin, each bone's matrix at the start of the slice and as drawn, in three texels each. For instances, the texels
// of scene/instance-steps.ts.
uniform sampler2D steps;
uniform int firstStep;
// By how many of their steps the instances are moved at the start of the slice, as drawn and at the end. All 0 at rest.
uniform vec3 stepShares;
// For points: their pixels, and the distance at which they have that size, or 0. For a sprite: its centre, and whether
// it keeps its size at any distance.
uniform vec3 billboard;
// From a sprite's corner to clip space.
uniform mat2 spriteAxes;
out vec3 before, now, after;
out vec2 mapUv;

vec4 stepTexel(int index) {
  int width = textureSize(steps, 0).x;
  return texelFetch(steps, ivec2(index % width, index / width), 0);
}

#ifdef USE_SKINNING
in vec4 skinIndex, skinWeight;

// The point at the three times. Only the start comes from the tracker, which halves its work for each bone. The end
// repeats the motion from the start to now, so that it follows a turn.
mat3 skinned(mat3 shapes) {
  mat4x3 first = mat4x3(0.0), drawn = mat4x3(0.0);
  for (int joint = 0; joint < 4; joint++) {
    if (skinWeight[joint] == 0.0) continue;
    int at = firstStep + 6 * int(skinIndex[joint]);
    first += skinWeight[joint] * mat4x3(stepTexel(at), stepTexel(at + 1), stepTexel(at + 2));
    drawn += skinWeight[joint] * mat4x3(stepTexel(at + 3), stepTexel(at + 4), stepTexel(at + 5));
  }
  vec3 start = first * (bindMatrix * vec4(shapes[0], 1.0)), middle = drawn * (bindMatrix * vec4(shapes[1], 1.0));
  // A twisted joint, or a bone that is scaled away, has no inverse to speak of.
  float volume = determinant(mat3(first)) / determinant(mat3(drawn));
  mat3 turn = volume > 0.5 && volume < 2.0 ? mat3(drawn) * inverse(mat3(first)) : mat3(1.0);
  return mat3(start, middle, middle + turn * (middle - start));
}
#endif

#ifdef USE_INSTANCING
in mat4 instanceMatrix;
#endif

// How many steps an instance moves from where it was drawn. It goes back no farther than its last step has held.
float stepsAt(int time, float reach) {
  return reach == 0.0 ? 0.0 : max(stepShares[time], -reach) - max(stepShares.y, -reach);
}

vec4 instanced(mat4 matrix, int index, vec4 point, int time) {
  vec4 placed = matrix * point;
  if (time == 1 || stepShares.x == stepShares.z) return placed;
  mat4 change = mat4(stepTexel(4 * index), stepTexel(4 * index + 1), stepTexel(4 * index + 2), stepTexel(4 * index + 3));
  float share = stepsAt(time, change[3].w);
  if (share == 0.0) return placed;
  vec3 turn = vec3(change[0].w, change[1].w, change[2].w);
  if (turn == vec3(0.0)) return placed + share * vec4((change * point).xyz, 0.0);
  // Rodrigues' formula turns it about its origin.
  vec3 axis = normalize(turn), across = cross(axis, placed.xyz - matrix[3].xyz);
  float angle = clamp(share * length(turn), -1.57, 1.57);
  return placed + vec4(sin(angle) * across + (1.0 - cos(angle)) * cross(axis, across) + share * change[3].xyz, 0.0);
}

#ifdef USE_MORPHTARGETS
// The change of each weight from the middle of the slice to its end.
uniform float morphSteps[MORPHTARGETS_COUNT];
uniform bool morphsAreRelative;
#endif

vec4 clipAt(vec3 shape, int time) {
  vec4 point = vec4(shape, 1.0);
#if defined(USE_INSTANCING)
  point = instanced(instanceMatrix, gl_InstanceID, point, time);
#elif defined(USE_BATCHING)
  point = instanced(getBatchingMatrix(getIndirectIndex(gl_DrawID)), int(getIndirectIndex(gl_DrawID)), point, time);
#elif defined(POINTS)
  if (stepShares.x != stepShares.z && stepTexel(gl_VertexID).w > 0.0) point.xyz += stepsAt(time, stepTexel(gl_VertexID).w) * stepTexel(gl_VertexID).xyz;
#elif defined(SPRITE)
  vec4 origin = TO_CLIP(time)[3];
  return origin + vec4(spriteAxes * (shape.xy + 0.5 - billboard.xy) * (billboard.z > 0.0 ? origin.w : 1.0), 0.0, 0.0);
#endif
  return TO_CLIP(time) * point;
}

void main() {
  vec3 transformed = position, morphStep = vec3(0.0);
#include <morphinstance_vertex>
#include <morphtarget_vertex>
#ifdef USE_MORPHTARGETS
  for (int index = 0; index < MORPHTARGETS_COUNT; index++) {
    if (morphSteps[index] != 0.0) morphStep += morphSteps[index] * (getMorph(gl_VertexID, index, 0).xyz - (morphsAreRelative ? vec3(0.0) : position));
  }
#endif
  mat3 shapes = mat3(transformed - morphStep, transformed, transformed + morphStep);
#ifdef USE_SKINNING
  shapes = skinned(shapes);
#endif
  gl_Position = clipAt(shapes[1], 1);
  before = clipAt(shapes[0], 0).xyw;
  now = gl_Position.xyw;
  after = clipAt(shapes[2], 2).xyw;
  mapUv = uv;
#ifdef POINTS
  gl_PointSize = billboard.x * (billboard.y > 0.0 ? billboard.y / gl_Position.w : 1.0);
#endif
}
