// Sums up a tile by two of its pixels: the nearest, and the one whose motion differs most from that.
uniform sampler2D motions;
uniform vec4 bounds;
// 8 × 8. A constant would have drivers unroll the loops, and take far longer to compile them.
uniform int tileSize, samples;
layout(location = 0) out vec4 nearest;
layout(location = 1) out vec4 other;

vec4 motionAt(int index) {
  // A skewed grid, so that no line a pixel wide slips between the samples.
  int stride = tileSize / 8;
  ivec2 cell = ivec2(index & 7, index >> 3);
  ivec2 pixel = ivec2(gl_FragCoord.xy) * tileSize + cell * stride + (cell.yx & (stride - 1));
  return texelFetch(motions, clamp(pixel, ivec2(bounds.xy), ivec2(bounds.zw)), 0);
}

void main() {
  nearest = motionAt(0);
  vec2 low = nearest.xy, high = nearest.xy;
  for (int index = 1; index < samples; index++) {
    vec4 motion = motionAt(index);
    low = min(low, motion.xy);
    high = max(high, motion.xy);
    if (motion.w > nearest.w) nearest = motion;
  }
  other = nearest;
  if (low == high) return;

  float widest = 0.0;
  for (int index = 0; index < samples; index++) {
    vec4 motion = motionAt(index);
    float difference = dot(motion.xy - nearest.xy, motion.xy - nearest.xy);
    if (difference > widest) {
      widest = difference;
      other = motion;
    }
  }
}
