// For a three.js ShaderMaterial: an object's motion, with the same morphing, skinning and instancing as its own material.
#include <common>
#include <batching_pars_vertex>
#include <morphtarget_pars_vertex>
#include <skinning_pars_vertex>
// The model-view-projections at the two ends of the slice. For a skinned mesh, the bones take the model's place.
uniform mat4 ends[2];
// Of a mesh that writes no depth. Its vectors would drag what is behind it along, which goes unseen only if it is
// within this share of the view's height.
uniform float sparkRadius;
const float LARGEST_SPARK = 0.03;
// A point's pixels, and the distance at which it has that size, or 0 if it has at any.
uniform vec2 pointSize;
uniform vec2 viewSize;

// For each bone, its matrix at the two ends. For each instance, its matrix's step. For particles, a
// step in each column.
uniform highp sampler2D matrices;
uniform int firstMatrix;
// The share of an instance's change that the slice takes.
uniform float instanceShare;

mat4x3 matrixAt(int index) {
  int across = textureSize(matrices, 0).x / 3;
  ivec2 at = ivec2(3 * ((firstMatrix + index) % across), (firstMatrix + index) / across);
  return mat4x3(texelFetch(matrices, at, 0), texelFetch(matrices, at + ivec2(1, 0), 0), texelFetch(matrices, at + ivec2(2, 0), 0));
}

vec4 clipAt(vec4 point, int end) {
#ifdef USE_SKINNING
  vec4 bound = bindMatrix * point;
  point = vec4(0.0);
  for (int joint = 0; joint < 4; joint++) point += skinWeight[joint] * vec4(matrixAt(2 * int(skinIndex[joint]) + end) * bound, 1.0);
#endif
  vec3 change = vec3(0.0);
#if defined(USE_INSTANCING)
  if (instanceShare != 0.0) change = matrixAt(gl_InstanceID) * point;
  point = instanceMatrix * point;
#elif defined(USE_BATCHING)
  if (instanceShare != 0.0) change = matrixAt(int(getIndirectIndex(gl_DrawID))) * point;
  point = getBatchingMatrix(getIndirectIndex(gl_DrawID)) * point;
#elif defined(PARTICLES)
  if (instanceShare != 0.0) change = matrixAt(gl_VertexID / 4) * vec4(equal(ivec4(gl_VertexID % 4), ivec4(0, 1, 2, 3)));
#endif
  point.xyz += (float(end) - 0.5) * instanceShare * change;
  return ends[end] * point;
}

void main() {
#include <morphinstance_vertex>
#include <batching_vertex>
#include <skinbase_vertex>
#include <begin_vertex>
#include <morphtarget_vertex>
  vec4 shape = vec4(transformed, 1.0);
#include <skinning_vertex>
#include <project_vertex>
  mat4 model = modelMatrix;
#if defined(USE_INSTANCING)
  model *= instanceMatrix;
#elif defined(USE_BATCHING)
  model *= batchingMatrix;
#endif
#ifdef PARTICLES
  gl_PointSize = pointSize.x * (pointSize.y > 0.0 ? pointSize.y / -mvPosition.z : 1.0);
  float size = sparkRadius == 0.0 ? 0.0 : gl_PointSize / viewSize.y;
#else
  float size = sparkRadius * max(length(model[0].xyz), length(model[1].xyz)) * projectionMatrix[1][1];
  size /= max((projectionMatrix * viewMatrix * model[3]).w, 1e-9);
#endif
  if (size > LARGEST_SPARK) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  zanzoMotion(clipAt(shape, 0), clipAt(shape, 1));
}
