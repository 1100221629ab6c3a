// Shades each pixel once, with its mean light over the slice, whose time runs from -1 to 1.
// Defines: FINAL, COVERS, KEEPS_DEPTH, and those of lib/.
uniform sampler2D colors, tiles, background;
// `background` is the picture without its movers. `inPlace` says that the output holds `colors` already.
uniform bool hasBackground, inPlace, multisampled;
// Whether the view is only a part of the textures, whose own edges then do not keep the taps inside it.
uniform bool isInset;
uniform float mostTaps, spacing, weightSlope;

// The taps on each side of a short streak, for each `spacing` of its length. A long one gets a base and fewer for each.
const float TAPS_SHORT = 1.1, TAPS_BASE = 3.0, TAPS_LONG = 0.24;
// Pixels between taps from which they would show as copies.
const float NOISE_GAP = 3.25;
// The filter mixes display values, which darkens an edge. Many slices do better without it, as their steps average out.
const float SHORT_SLICE = 0.2;
// The pixel itself weighs this much, in case every tap is hidden.
const float LAST_RESORT = 1e-4;

// A smear is the frame's picture when FINAL. Otherwise it is stored as a drawn scene would be.
#if FINAL
#define LINEAR_RESULT LINEAR_OUTPUT
#define write writeOutput
#else
#define LINEAR_RESULT LINEAR_INPUT
out vec4 stored;
void write(vec4 color) {
  stored = STRAIGHT_ALPHA == 1 && color.a > 0.0 ? vec4(color.rgb / color.a, color.a) : color;
}
#endif

// Whether the smear is one of several that are averaged.
#if FINAL && !defined(TO_AVERAGE)
const bool IS_SLICE = false;
#else
const bool IS_SLICE = true;
#endif

// The pixel's own motion, and that of what may pass over it.
vec4 own, guess;
bool isMover, guessIsWorld, mayBeCovered, mayBeHidden, isStill;
// How the world's velocity grows with nearness at this pixel.
vec2 parallax;
// Velocities that differ by less than this, squared, are one surface's.
float likeness;
// The time between two taps, and that of the first after 0.
float stride, start;

bool isUnlikeOwn(vec2 velocity) {
  return squared(velocity - own.xy) > likeness;
}

// Nearly all colours are opaque and finite, and taps that take that for granted are twice as fast. So the gather tries
// those first. Display values are mixed on a curve of three operations that has an exact inverse: an even colour stays
// as it is, half white and half black give 188, and any mixture is within 2.3 levels of that in linear light.
vec4 quickTap(vec2 uv) {
  vec4 drawn = textureLod(colors, uv, 0.0);
  vec3 root = (drawn.rgb + 3.96) * drawn.rgb + 0.13;
  return LINEAR_INPUT == 1 ? drawn : vec4(root * root, drawn.a);
}

// The mean of quick taps, stored as the scene is.
vec4 asDrawn(vec4 mean) {
  return LINEAR_INPUT == 1 ? mean : vec4(sqrt(sqrt(mean.rgb) + 3.7904) - 1.98, mean.a);
}

bool isOrdinary(vec4 mean) {
  return (OPAQUE == 1 && COVERS == 0 || abs(mean.a - 1.0) < 1e-5) && (UNCLAMPED == 0 || isFinite(mean));
}

// Linear light from any colour.
vec4 lightOf(vec4 drawn) {
  vec4 color = premultiplied(drawn);
  if (OPAQUE == 1 && COVERS == 0) color.a = 1.0;
  return convert(color, LINEAR_INPUT, 1);
}

// How far a point has moved at `time`. This is the rational form of a circle's arc.
vec2 pathAt(vec4 motion, float time) {
  float bend = time * motion.z;
  return time / (1.0 + bend * bend) * (motion.xy + bend * vec2(-motion.y, motion.x));
}

// The three loops below are the usual cases, each with only the work that it needs. meanOfAnyPixel handles the rest.

// Nothing is covered or uncovered, so taps along the pixel's own straight path are all that it takes.
vec4 meanAlongPath() {
  vec4 total = vec4(0.0);
  vec2 uv = gl_FragCoord.xy * texelSize, path = own.xy * texelSize;
  for (float time = start; time < 1.0; time += stride) total += quickTap(uv - time * path) + quickTap(uv + time * path);
  return total * (0.5 * stride);
}

// Nearer parts of the world may pass over the pixel.
vec4 tapUnderWorld(float time) {
  vec2 uv = gl_FragCoord.xy * texelSize, path = own.xy * texelSize;
  float leastGap = sqrt(likeness / (squared(parallax) + 1e-20));
  float gap = nearnessOf(textureLod(depths, uv - time * (guess.xy * texelSize), 0.0).r) - own.w;
  // Where the pixel's own surface was hidden, the other side of its path stands in, or a pole would have a halo.
  bool wasHidden = nearnessOf(textureLod(depths, uv - time * path, 0.0).r) - own.w > leastGap;
  vec2 velocity = path + (gap > leastGap ? gap : 0.0) * (parallax * texelSize);
  return quickTap(uv - (gap <= leastGap && wasHidden ? -time : time) * velocity);
}

vec4 meanUnderWorld() {
  vec4 total = vec4(0.0);
  for (float time = start; time < 1.0; time += stride) total += tapUnderWorld(time) + tapUnderWorld(-time);
  return total * (0.5 * stride);
}

// A mover may pass over the pixel. Going back along its own path corrects the guess: a miss lands beside the mover, so a
// wheel throws no shards.
vec4 tapUnderMovers(float time) {
  vec4 other = moverAt(gl_FragCoord.xy + pathAt(guess, -time));
  bool arrives = other.w > max(own.w / ROUNDING, 1e-9) && isUnlikeOwn(other.xy);
  vec2 source = gl_FragCoord.xy - pathAt(arrives ? other : isStill ? vec4(0.0) : vec4(own.xy, -own.z, 0.0), time);
  return quickTap((IS_SLICE && sliceShare < SHORT_SLICE ? floor(source) + 0.5 : source) * texelSize);
}

vec4 meanUnderMovers() {
  vec4 total = vec4(0.0);
  for (float time = start; time < 1.0; time += stride) total += tapUnderMovers(time) + tapUnderMovers(-time);
  return total * (0.5 * stride);
}

// What is over the pixel at `time`, if that is another surface. Otherwise zeros.
vec4 arrivalAt(float time) {
  vec2 from = inView(gl_FragCoord.xy + pathAt(guess, -time));
  vec4 other = moverAt(from);
  if (guessIsWorld && other.w == 0.0) {
    float nearness = nearnessAt(from);
    other = vec4(own.xy + (nearness - own.w) * parallax, 0.0, nearness);
  }
  if (other.w * ROUNDING < own.w || !isUnlikeOwn(other.xy)) return vec4(0.0);
  // The layers of a flat game may be too close for half floats.
  return other.w < own.w * ROUNDING && nearnessAt(from) < nearnessAt(gl_FragCoord.xy) ? vec4(0.0) : other;
}

// Whether a slower part of the world is in front at `place`, as what a camera circles is.
bool worldHides(vec2 place) {
  float nearness = nearnessAt(inView(place));
  return nearness > CLEARLY_NEARER * own.w && 4.0 * squared(worldVelocity(place, nearness)) < squared(own.xy);
}

// Each instant asks whether another surface has arrived, and whether the pixel's own was hidden when it was drawn.
vec4 meanOfAnyPixel() {
  vec4 total = vec4(0.0);
  bool nearerIsSlower = !isMover && dot(worldVelocity(gl_FragCoord.xy, guess.w), own.xy) < 0.5 * squared(own.xy);
  // Some taps see the pixel as it was drawn, or the background under it. Those are fetched once, after the loop.
  float totalWeight = 0.0, hereWeight = LAST_RESORT;
  for (float time = start - 1.0; time < 1.0; time += stride) {
    float weight = 1.0 + weightSlope * time;
    vec4 other = mayBeCovered ? arrivalAt(time) : vec4(0.0);
    bool arrives = other.w > 0.0, staysHere = isStill && !arrives;
    vec2 source = gl_FragCoord.xy - pathAt(arrives ? other : vec4(own.xy, -own.z, 0.0), time);
    if (mayBeHidden && !arrives) {
      vec4 there = moverAround(inView(source));
      bool hasLeft = isUnlikeOwn(there.xy);
      // What was drawn over is taken to be like the rest, or a weapon in hand would be smeared along with the world.
      if (hasLeft && (isMover ? max(there.w, nearnessAt(inView(source))) > CLEARLY_NEARER * own.w : there.w > 0.0)) weight = 0.0;
      // The test looks a pixel farther, as filtering and antialiasing spread a colour beyond its depth.
      else if (nearerIsSlower && worldHides(source - sign(time * own.xy))) weight = 0.0;
      staysHere = hasLeft && isMover && hasBackground && there.w < 0.5 * own.w;
    }
    if (IS_SLICE && sliceShare < SHORT_SLICE) source = floor(source) + 0.5;
    if (staysHere) hereWeight += weight;
    else {
      total += weight * lightOf(textureLod(colors, inView(source) * texelSize, 0.0));
      totalWeight += weight;
    }
  }
  total += hereWeight * lightOf(hasBackground && !isStill ? HERE(background) : HERE(colors));
  return total / (totalWeight + hereWeight);
}

// An antialiased edge has the mover's colour in pixels whose one depth is the background's. Left sharp, they outline it.
vec4 moverWithEdge(float nearness) {
  vec4 mover = moverAt(gl_FragCoord.xy);
  if (!multisampled || mover.w > 0.0) return mover;
  for (int corner = 0; corner < 4; corner++) {
    vec4 beside = moverAt(inView(gl_FragCoord.xy + 2.0 * vec2(corner & 1, corner >> 1) - 1.0));
    if (beside.w > mover.w && CLEARLY_NEARER * beside.w > nearness) mover = beside;
  }
  return mover;
}

void findOccluder(vec4 tile) {
  vec4 mover = moverWithEdge(own.w);
  isMover = mover.w > 0.0;
  if (isMover) own = mover;
  likeness = sliceShare * sliceShare + 0.04 * squared(own.xy);
  guess = motionOf(tile);
  guess.xyz = vec3(velocityBeside(guess, mod(gl_FragCoord.xy, tileSize) - 0.5 * tileSize), abs(guess.z) > TURNS ? guess.z : 0.0);
  guessIsWorld = tile.w < 0.0 && !isMover;
  if (guessIsWorld) parallax = (worldVelocity(gl_FragCoord.xy, guess.w) - own.xy) / max(guess.w - own.w, 1e-9);
  mayBeCovered = guess.w * ROUNDING > own.w && isUnlikeOwn(guess.xy) && squared(guess.xy) > STILL * STILL;
  mayBeHidden = isMover ? hasBackground || (hides(tile) && guess.w > CLEARLY_NEARER * own.w)
                        : hides(tile) && guess.w * ROUNDING > own.w;
}

// Short streaks get taps a little closer than `spacing`, and long ones, whose detail is gone, get them farther apart.
// Where copies would show, interleaved gradient noise (Jimenez, 2014) shifts each pixel's taps, which joins them into a band.
void spaceTaps(float speed) {
  float spacings = speed / spacing;
  stride = 1.0 / ceil(min(min(TAPS_SHORT * spacings, TAPS_BASE + TAPS_LONG * spacings), 0.5 * mostTaps));
  start = 0.5 * stride;
  float gap = speed * stride;
  if (gap <= NOISE_GAP) return;
  float noise = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
  start += min(2.0 * (gap - NOISE_GAP), 1.0) * stride * (noise - 0.5) * 0.99;
}

bool isNearEdge(float reach) {
  return any(lessThan(vec4(gl_FragCoord.xy, bounds.zw - reach), vec4(bounds.xy + reach, gl_FragCoord.xy)));
}

void main() {
  float nearness = 0.0;
#if DEPTH
  float depth = HERE(depths).r;
  nearness = nearnessOf(depth);
#if KEEPS_DEPTH
  gl_FragDepth = depth;
#endif
#endif
  own = vec4(worldVelocity(gl_FragCoord.xy, nearness), 0.0, nearness);
  vec4 tile = texelFetch(tiles, ivec2(gl_FragCoord.xy / tileSize), 0);
  isMover = guessIsWorld = mayBeCovered = mayBeHidden = false;
  if (tile.w != 0.0) findOccluder(tile);
  isStill = squared(own.xy) < STILL * STILL;
  mayBeHidden = mayBeHidden && !isStill;
  // A still surface that may be in front has to be told from the mover by exact depths.
  bool isIntricate = mayBeHidden || (mayBeCovered && hides(tile) && (guessIsWorld || guess.w < CLEARLY_NEARER * own.w));

  float speed = sqrt(max(squared(own.xy), mayBeCovered ? squared(guess.xy) : 0.0));
  if (speed < STILL) {
    if (inPlace) discard;
    write(convert(premultiplied(HERE(colors)), LINEAR_INPUT, LINEAR_RESULT));
    return;
  }
  spaceTaps(speed);
  bool isQuick = (LINEAR_INPUT == 1 || UNCLAMPED == 0) && !isIntricate && weightSlope == 0.0
    && !(isInset && isNearEdge(2.0 * speed));
  vec4 mean;
  if (isQuick) {
    if (!mayBeCovered && abs(own.z) <= (IS_SLICE ? TURNS * sliceShare : TURNS)) mean = meanAlongPath();
    else if (guessIsWorld) mean = meanUnderWorld();
    else mean = meanUnderMovers();
  }
  if (isQuick && isOrdinary(mean)) write(convert(asDrawn(vec4(mean.rgb, 1.0)), LINEAR_INPUT, LINEAR_RESULT));
  else write(convert(meanOfAnyPixel(), 1, LINEAR_RESULT));
}
