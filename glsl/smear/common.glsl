// A cell of the motion field is a motion, as in motion-common.glsl, and then an inverse depth.

// The middles of the outermost pixels that were drawn.
uniform vec4 bounds;
uniform float leastUnlike;

vec2 inView(vec2 place) {
  return clamp(place, bounds.xy, bounds.zw);
}

// Scaled into the range in which half floats keep their digits.
float inverseDepth(float depth) {
  return 1024.0 * (REVERSED == 1 ? depth : 1.0 - depth);
}

vec4 motionAt(sampler2D field, vec2 place) {
  return texelFetch(field, ivec2(0.5 * inView(place)), 0);
}

float squared(vec2 v) {
  return dot(v, v);
}

// Motions that differ by less than this, squared, are one surface's: a constant, and a fifth of its speed.
float likenessTo(vec2 velocity) {
  return leastUnlike + 0.04 * squared(velocity);
}
