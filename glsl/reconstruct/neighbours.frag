// Finds, for each tile, two motions of things that may pass over it, and how fast and how varied all that passes is.
uniform sampler2D nearestOfTile, otherOfTile;
uniform int tileSize;
// Each is a velocity, then the top speed or the widest difference in velocity, then a nearness.
layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second;

// In tiles. A constant would have drivers unroll the loops, and take far longer to compile them.
uniform int radius;

// Whether a path of ±velocity, from a tile `offset` pixels away, touches this tile.
bool touches(vec2 offset, vec2 velocity) {
  vec2 miss = offset - velocity * clamp(dot(offset, velocity) / (dot(velocity, velocity) + 1e-3), -1.0, 1.0);
  float reach = min(1.3 * float(tileSize), 0.95 * float(tileSize) + length(velocity));
  return dot(miss, miss) < reach * reach;
}

#define FOR_EACH_SAMPLE for (int y = -radius; y <= radius; y++) for (int x = -radius; x <= radius; x++) for (int which = 0; which < 2; which++)

vec4 sampleAt(int x, int y, int which) {
  ivec2 tile = clamp(ivec2(gl_FragCoord.xy) + ivec2(x, y), ivec2(0), textureSize(nearestOfTile, 0) - 1);
  return which == 0 ? texelFetch(nearestOfTile, tile, 0) : texelFetch(otherOfTile, tile, 0);
}

void main() {
  vec4 own = HERE(nearestOfTile);
  vec4 nearest = own;
  float farthest = own.w, topSpeed = 0.0, variety = 0.0;
  FOR_EACH_SAMPLE {
    vec2 offset = vec2(x, y) * float(tileSize);
    vec4 motion = sampleAt(x, y, which);
    bool visits = touches(offset, motion.xy);
    if (visits || touches(offset, own.xy)) variety = max(variety, distance(motion.xy, own.xy));
    if (!visits) continue;
    topSpeed = max(topSpeed, length(motion.xy));
    farthest = min(farthest, motion.w);
    if (motion.w > nearest.w) nearest = motion;
  }
  first = vec4(nearest.xy, topSpeed, nearest.w);
  second = vec4(0.0, 0.0, variety, 0.0);
  if (variety < 1.0) return;

  // The backmost surface hides nothing, so it need not be looked for.
  float widest = 1.0 + 0.25 * length(nearest.xy);
  FOR_EACH_SAMPLE {
    vec4 motion = sampleAt(x, y, which);
    float difference = distance(motion.xy, nearest.xy);
    if (difference > widest && motion.w > 1.05 * farthest && touches(vec2(x, y) * float(tileSize), motion.xy)) {
      widest = difference;
      second = vec4(motion.xy, variety, motion.w);
    }
  }
}
