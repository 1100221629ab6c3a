// For a three.js ShaderMaterial: an object's motion, with the same morphing, skinning and instancing as its own material.
#include <common>
#include <morphtarget_pars_vertex>
#include <skinning_pars_vertex>
// The model-view-projections at the two ends of the slice. For a skinned mesh, the bones take the model's place.
uniform mat4 ends[2];

#ifdef USE_SKINNING
// A row for each bone: its matrix before, then after.
uniform highp sampler2D bonesAtEnds;

mat4 boneAt(float bone, int end) {
  ivec2 at = ivec2(4 * end, int(bone));
  return mat4(texelFetchOffset(bonesAtEnds, at, 0, ivec2(0, 0)), texelFetchOffset(bonesAtEnds, at, 0, ivec2(1, 0)), texelFetchOffset(bonesAtEnds, at, 0, ivec2(2, 0)), texelFetchOffset(bonesAtEnds, at, 0, ivec2(3, 0)));
}
#endif

vec4 clipAt(vec4 point, int end) {
#ifdef USE_SKINNING
  vec4 bound = bindMatrix * point;
  point = vec4(0.0);
  for (int joint = 0; joint < 4; joint++) point += skinWeight[joint] * (boneAt(skinIndex[joint], end) * bound);
#endif
#ifdef USE_INSTANCING
  point = instanceMatrix * point;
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
  // A hair nearer, to pass the depth test against the same surface from another shader.
  gl_Position = projectionMatrix * vec4(0.99998 * mvPosition.xyz, 1.0);
  zanzoMotion(clipAt(shape, 0), clipAt(shape, 1));
}
