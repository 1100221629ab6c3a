// For each tile, of the silhouettes that pass over it or lie on its own path: the velocity and inverse depth of the one
// that moves most against it, and the inverse depth of the nearest. All 0 if there is none.
uniform sampler2D field, silhouettes;
uniform float tileSize;
// In tiles. A constant would have drivers unroll the loops, and take far longer to compile them.
uniform int radius;
out vec4 occluder;

// In tiles, squared: a little more than from a tile's middle to its neighbour's.
const float TOUCHING = 1.3;

// Whether a path of ±velocity, from a tile `offset` pixels away, touches this tile.
bool touches(vec2 offset, vec2 velocity) {
  vec2 miss = offset - velocity * clamp(dot(offset, velocity) / (squared(velocity) + 1e-3), -1.0, 1.0);
  return squared(miss) < TOUCHING * tileSize * tileSize;
}

void main() {
  vec4 own = vec4(0.0, 0.0, 0.0, 1e9);
  for (int corner = 0; corner < 4; corner++) {
    vec4 motion = motionAt(field, (gl_FragCoord.xy + 0.9 * vec2(corner & 1, corner >> 1) - 0.45) * tileSize);
    if (motion.w < own.w) own = motion;
  }

  occluder = vec4(0.0);
  float widest = -1.0;
  ivec2 here = ivec2(gl_FragCoord.xy);
  ivec2 low = max(here - radius, ivec2(bounds.xy / tileSize)), high = min(here + radius, ivec2(bounds.zw / tileSize));
  for (int y = low.y; y <= high.y; y++) {
    for (int x = low.x; x <= high.x; x++) {
      vec4 other = texelFetch(silhouettes, ivec2(x, y), 0);
      if (other.w == 0.0) continue;
      vec2 offset = vec2(ivec2(x, y) - here) * tileSize;
      bool passes = touches(offset, other.xy);
      if (!passes && !touches(offset, own.xy)) continue;
      occluder.w = max(occluder.w, other.w);
      float difference = squared(other.xy - own.xy);
      if (!passes || other.z <= own.w || difference <= widest) continue;
      widest = difference;
      occluder.xyz = other.xyz;
    }
  }
}
