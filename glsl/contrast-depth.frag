// A reversed depth for a flat picture: the more a pixel differs from the picture's usual colour, the nearer it is.
uniform sampler2D picture;
uniform vec4 viewport;
out vec4 depth;

vec3 median(vec3 a, vec3 b, vec3 c) {
  return max(min(a, b), min(max(a, b), c));
}

vec3 colorAt(float x, float y) {
  return texelFetch(picture, ivec2(viewport.xy + vec2(x, y) * viewport.zw), 0).rgb;
}

// Along a slant, so that no level or upright bar covers two of the three.
vec3 medianNear(float x, float y) {
  return median(colorAt(x - 0.35, y - 0.1), colorAt(x, y), colorAt(x + 0.35, y + 0.1));
}

void main() {
  vec3 usual = median(medianNear(0.4, 0.15), medianNear(0.5, 0.5), medianNear(0.6, 0.85));
  vec3 contrast = min(abs(HERE(picture).rgb - usual), 1.0);
  // 32 of fade.frag's steps, which are coarse enough to pass over a video's noise.
  depth = vec4(exp2(0.5 * (max(contrast.r, max(contrast.g, contrast.b)) - 1.0)));
}
