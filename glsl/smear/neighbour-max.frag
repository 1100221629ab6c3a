// For each tile, of the tiles whose motion passes over it: the one that moves most against the world here. Its nearness
// and HIDES also count the movers that this tile's own taps may run into.
uniform sampler2D tiles;
// In tiles. A constant would have drivers unroll the loops, and take far longer to compile them.
uniform int radius;
out vec4 tile;

// Whether a path of ±velocity, from a tile `offset` pixels away, touches this tile.
bool touches(vec2 offset, vec2 velocity) {
  vec2 miss = offset - velocity * clamp(dot(offset, velocity) / (squared(velocity) + 1e-3), -1.0, 1.0);
  return squared(miss) < 1.3 * tileSize * tileSize;
}

void main() {
  vec2 middle = inView(gl_FragCoord.xy * tileSize);
  vec2 world = worldVelocity(middle, nearnessAt(middle));
  tile = vec4(world, 0.0, 0.0);
  float widest = -1.0, nearest = 0.0, side = 1.0, toMover = 1e9;
  bool anyHides = false;
  ivec2 here = ivec2(gl_FragCoord.xy);
  ivec2 low = max(here - radius, ivec2(bounds.xy / tileSize)), high = min(here + radius, ivec2(bounds.zw / tileSize));
  for (int y = low.y; y <= high.y; y++) {
    for (int x = low.x; x <= high.x; x++) {
      vec4 other = texelFetch(tiles, ivec2(x, y), 0);
      if (other.w == 0.0) continue;
      vec2 offset = vec2(ivec2(x, y) - here) * tileSize;
      if (other.w > 0.0) toMover = min(toMover, squared(offset));
      bool passes = touches(offset, other.xy);
      if (!passes && !(hides(other) && touches(offset, world))) continue;
      nearest = max(nearest, abs(other.w));
      anyHides = anyHides || hides(other);
      float difference = squared(other.xy - world);
      if (!passes || difference <= widest) continue;
      widest = difference;
      side = sign(other.w);
      tile.xyz = vec3(velocityBeside(motionOf(other), -offset), motionOf(other).z);
    }
  }
  // The search for an edge of the world goes by depth alone, and must not take a mover for one.
  anyHides = anyHides || (side < 0.0 && sqrt(toMover) < length(tile.xy) + 1.5 * tileSize);
  tile.zw = vec2(anyHides ? tile.z + HIDES : tile.z, side * nearest);
}
