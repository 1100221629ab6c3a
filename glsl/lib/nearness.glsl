// Nearness is an inverse depth that is 0 at the far plane, scaled into the range in which half floats keep their digits.
// Defines: DEPTH, REVERSED, LOGARITHMIC.
uniform sampler2D depths;
// Under logarithmic depth: log2(far + 1).
uniform float logFar;

float nearnessOf(float depth) {
  if (LOGARITHMIC == 1) return depth < 1.0 ? min(16.0 / (exp2(depth * logFar) - 1.0), 6e4) : 0.0;
  return 1024.0 * (REVERSED == 1 ? depth : 1.0 - depth);
}

float nearnessAt(vec2 pixel) {
  return DEPTH == 1 ? nearnessOf(texelFetch(depths, ivec2(pixel), 0).r) : 0.0;
}

// A texel of the velocity buffer, from a motion in the form of chunks/motion-common.glsl. Its velocity is the tangent of
// the circle through the path's two ends, and its nearness is never 0, which marks a pixel that has no mover.
vec4 velocityTexel(vec3 motion, float nearness) {
  return vec4(motion.xy * (1.0 + motion.z * motion.z), motion.z, max(nearness, 1e-4));
}
