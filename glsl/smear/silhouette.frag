// Near a silhouette, each instant asks whether an occluder is over the pixel, and whether its own surface has left it.
uniform sampler2D occluders, background, depths;
uniform float tileSize;
uniform bool hasBackground;

// The silhouette of the pixel's own surface is about as near as the pixel, and hides none of it.
const float CLEARLY_NEARER = 1.02;
// The pixel itself weighs this much, in case every tap is hidden.
const float LAST_RESORT = 1e-4;

vec4 own;
float likeness;
bool mayBeHidden;
// The light of the taps, their weight, and the weight of those that uncover the background.
vec4 total;
float totalWeight, uncoveredWeight;

vec4 fieldAt(vec2 place, bool careful) {
  return careful ? motionAt(field, place) : texelFetch(field, ivec2(0.5 * place), 0);
}

void tap(float time, vec2 guess, bool careful) {
  vec2 source = sourceOf(own, time);
  vec4 there = fieldAt(source, careful);
  vec4 occluder = fieldAt(gl_FragCoord.xy - time * guess, careful);
  bool arrives = guess != vec2(0.0) && occluder.w > own.w && squared(occluder.xy - own.xy) > likeness;
  // The filter keeps to the cell that was looked at, if the next may hold an occluder.
  vec2 cell = 2.0 * floor(0.5 * source);
  if (mayBeHidden) source = clamp(source, cell + 0.5, cell + 1.5);
  vec4 light = lightAt(arrives ? inView(sourceOf(occluder, time)) : source, careful);

  bool hasLeft = !arrives && squared(there.xy - own.xy) > likeness;
  // What was drawn over is taken to be like the rest, or a weapon in hand would be smeared along with the world.
  bool isHidden = hasLeft && there.w > own.w;
  // Without a background, what no draw has seen is filled from just behind the surface that left.
  bool uncovers = hasLeft && !isHidden && hasBackground && there.xy == vec2(0.0);
  float weight = isHidden ? 0.0 : careful ? 1.0 + weightSlope * time : 1.0;
  totalWeight += weight;
  uncoveredWeight += uncovers ? weight : 0.0;
  total += (uncovers ? 0.0 : weight) * light;
}

vec4 meanOf(vec2 guess, float steps, bool careful) {
  totalWeight = LAST_RESORT;
  total = LAST_RESORT * lightOf(HERE(colors), careful);
  uncoveredWeight = 0.0;
  float stride = 1.0 / steps;
  for (float time = 0.5 * stride; time < 1.0; time += stride) {
    tap(-time, guess, careful);
    tap(time, guess, careful);
  }
  if (hasBackground) total += uncoveredWeight * lightOf(HERE(background), careful);
  return total / totalWeight;
}

// A cell goes with its nearest surface. Where that is the slower, a pixel behind it takes a neighbouring cell's motion,
// or it would be a sharp fringe.
vec4 motionBehind(vec4 cell) {
  float depth = inverseDepth(HERE(depths).r);
  if (CLEARLY_NEARER * depth >= cell.w) return cell;
  vec2 outward = 4.0 * mod(gl_FragCoord.xy, 2.0) - 4.0;
  vec4 best = cell;
  for (int side = 1; side < 4; side++) {
    vec4 other = motionAt(field, gl_FragCoord.xy + outward * vec2(side & 1, side >> 1));
    if (abs(other.w - depth) < abs(best.w - depth)) best = other;
  }
  return length(best.xy) > 2.0 * length(cell.xy) + STILL ? best : cell;
}

void main() {
  own = motionAt(field, gl_FragCoord.xy);
  // An antialiased edge has colour where its depth has none.
  if (DEPTH == 1 && MULTISAMPLED == 0) own = motionBehind(own);
  likeness = likenessTo(own.xy);
  vec4 occluder = texelFetch(occluders, ivec2(gl_FragCoord.xy / tileSize), 0);
  bool isCovered = occluder.z > own.w && squared(occluder.xy - own.xy) > likeness;
  mayBeHidden = occluder.w > CLEARLY_NEARER * own.w;
  bool mayLeave = length(own.xy) >= STILL && (hasBackground || mayBeHidden);
  // The even taps have this pixel right.
  if (!isCovered && !mayLeave) discard;

  vec2 guess = isCovered ? occluder.xy : vec2(0.0);
  float speed = max(length(own.xy), length(guess));
  bool careful = !isOrdinary(2.0 * speed);
  vec4 light;
  if (!careful) light = meanOf(guess, stepsFor(speed), false);
  if (careful || !holds(light)) light = meanOf(guess, stepsFor(speed), true);
  writeLight(light);
}
