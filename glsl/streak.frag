// A Gaussian glow, averaged over a straight path. The mean has a closed form, so the light is conserved exactly.
in vec2 place;
in vec4 light;
in vec3 path;
uniform sampler2D sceneDepth;
// 1 if greater depth is farther, and -1 if nearer.
uniform float farther;
out vec4 fragment;

// The normal distribution function, less a half, within 0.0003.
float cumulative(float x) {
  return 1.0 / (1.0 + exp2(clamp(x * (-2.3022 - 0.10294 * x * x), -30.0, 30.0))) - 0.5;
}

void main() {
#if OCCLUDED
  // Without clip control, a reversed z of 0 to 1 reaches the fragment as 0.5 to 1.
  float depth = HALVED_DEPTH == 1 ? 2.0 * gl_FragCoord.z - 1.0 : gl_FragCoord.z;
  if (farther * (depth - HERE(sceneDepth).r) > 0.0) discard;
#endif
  float extent = max(path.x, 0.05);
  float x = place.x + 0.5 * (extent - path.x);
  float along = 2.5066 * (cumulative(x) - cumulative(x - extent)) / extent;
  // In perspective a point lingers where it is far away, so that end is the brighter.
  float pace = mix(path.y, path.z, clamp(x / extent, 0.0, 1.0));
  fragment = light * (along * exp(-0.5 * place.y * place.y) / (pace * pace));
}
