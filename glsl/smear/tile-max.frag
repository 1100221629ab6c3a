// For each tile, the motion of whatever moves most against the farthest surface.
uniform bool hasMovers;
// Pixels. The world's own edges are spread only where their parallax is over this, or stands out from the background's speed.
uniform float leastParallax;
out vec4 tile;

const int DEPTH_SAMPLES = 18;

// Some mover in the 4×4 pixels around a corner, or zeros. Four filtered fetches tell whether there is any.
vec4 moverInBlock(vec2 middle) {
  vec3 found = vec3(0.0);
  for (int corner = 0; corner < 4; corner++) {
    vec2 place = inView(middle + 2.0 * vec2(corner & 1, corner >> 1) - 1.0);
    float nearness = moverAround(place).w;
    if (nearness > found.z) found = vec3(place, nearness);
  }
  vec4 mover = vec4(0.0);
  for (int corner = 0; corner < 4 && found.z > 0.0; corner++) {
    vec4 other = moverAt(inView(found.xy + vec2(corner & 1, corner >> 1) - 0.5));
    if (other.w > mover.w) mover = other;
  }
  return mover;
}

void main() {
  vec2 middle = gl_FragCoord.xy * tileSize;
  // One sample in each row and column, and in the ring around the tile, so that no thin pole and no edge slips through.
  vec3 nearest = vec3(middle, 0.0);
  float farthest = 1e9;
  for (int index = 0; index < DEPTH_SAMPLES; index++) {
    vec2 place = inView(middle + (vec2(index, index * 7 % DEPTH_SAMPLES) / float(DEPTH_SAMPLES - 1) - 0.5) * (tileSize + 1.0));
    float nearness = nearnessAt(place);
    farthest = min(farthest, nearness);
    if (nearness > nearest.z) nearest = vec3(place, nearness);
  }
  vec2 behind = worldVelocity(middle, farthest);

  tile = vec4(0.0);
  float widest = -1.0;
  vec4 front = vec4(0.0);
  for (float y = 2.0 - 0.5 * tileSize; hasMovers && y < 0.5 * tileSize; y += 4.0) {
    for (float x = 2.0 - 0.5 * tileSize; x < 0.5 * tileSize; x += 4.0) {
      vec4 mover = moverInBlock(middle + vec2(x, y));
      if (mover.w == 0.0) continue;
      if (mover.w > front.w) front = mover;
      float difference = squared(mover.xy - behind);
      if (difference <= widest) continue;
      widest = difference;
      tile.xyz = vec3(velocityBeside(mover, -vec2(x, y)), mover.z);
    }
  }
  bool moverIsNearest = moverAround(nearest.xy + 0.5).w + moverAround(nearest.xy - 0.5).w > 0.0;
  // A mover beside the nearest sample may be passing behind it, as behind a post.
  if (moverIsNearest && front.w > 0.0) moverIsNearest = moverAt(nearest.xy).w > 0.0 || CLEARLY_NEARER * front.w > nearest.z;
  vec2 ofNearest = moverIsNearest || nearest.z * ROUNDING < front.w ? front.xy : worldVelocity(middle, nearest.z);
  if (front.w > 0.0) {
    tile.w = max(front.w, nearest.z);
    if (4.0 * squared(ofNearest) < max(squared(tile.xy), squared(behind))) tile.z += HIDES;
  } else if (!moverIsNearest) {
    float least = clamp(length(behind), sliceShare, leastParallax * sliceShare);
    // Under an orbiting camera the background is fast, and would collect the colour of the slow scenery before it.
    bool isOrbited = length(behind) > max(2.0 * length(ofNearest), 0.5 * leastParallax * sliceShare);
    if (distance(ofNearest, behind) > least) tile = vec4(ofNearest, isOrbited ? HIDES : 0.0, -nearest.z);
  }
}
