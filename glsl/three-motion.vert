// For a three.js ShaderMaterial: an object's motion, with the same morphing, skinning and instancing as its own material.
#include <common>
#include <morphtarget_pars_vertex>
#include <skinning_pars_vertex>
// The model-view-projections at the two ends of the slice. For a skinned mesh, the bones take the model's place.
uniform mat4 ends[2];
// Of a mesh that writes no depth. Its vectors would drag what is behind it along, which goes unseen only if it is
// within this share of the view's height.
uniform float sparkRadius;
const float LARGEST_SPARK = 0.03;

// For each bone, its matrix at the two ends. For each instance, its matrix's change since the last frame.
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
#ifdef USE_INSTANCING
  vec4 change = instanceShare == 0.0 ? vec4(0.0) : vec4(matrixAt(gl_InstanceID) * point, 0.0);
  point = instanceMatrix * point + (float(end) - 0.5) * instanceShare * change;
#endif
  return ends[end] * point;
}

void main() {
#include <morphinstance_vertex>
#include <skinbase_vertex>
#include <begin_vertex>
#include <morphtarget_vertex>
  vec4 shape = vec4(transformed, 1.0);
#include <skinning_vertex>
#include <project_vertex>
  mat4 model = modelMatrix;
#ifdef USE_INSTANCING
  model *= instanceMatrix;
#endif
  float size = sparkRadius * max(length(model[0].xyz), length(model[1].xyz)) * projectionMatrix[1][1];
  if (size > LARGEST_SPARK * (projectionMatrix * viewMatrix * model[3]).w) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  zanzoMotion(clipAt(shape, 0), clipAt(shape, 1));
}
