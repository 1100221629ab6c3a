// The mean picture over one draw's slice of the shutter. From the draw's own instant it walks toward each end, following
// the pixel's own surface and up to two that may come over it, and takes at each step the nearest that is really there.
uniform sampler2D colors, motions, earlierColors, earlierMotions, laterColors, laterMotions;
// The centres of the viewport's outermost pixels.
uniform vec4 bounds;
uniform vec2 texelSize;
// The time of the draw to ask in each half of the slice, where the own draw is at 0 and its neighbours at ±2. 0 is none.
uniform vec2 neighbourTimes;
uniform float mostSteps, spacing, weightSlope;
// See neighbours.frag.
flat in vec4 first, second;
out vec4 mean;

vec2 travel(vec4 motion, float time) {
  return time * (motion.xy + time * motion.z * vec2(-motion.y, motion.x));
}

vec2 inView(vec2 place) {
  return clamp(place, bounds.xy, bounds.zw);
}

vec4 lightOf(vec4 drawn) {
  vec4 color = premultiplied(drawn);
  if (OPAQUE == 1 && COVERS == 0) color.a = 1.0;
  return convert(color, LINEAR_INPUT, 1);
}

// Unfiltered: mixing display values across an edge would darken it, and leave an outline along the motion.
vec4 colorAt(sampler2D image, vec2 place) {
  return texelFetch(image, ivec2(inView(place)), 0);
}

// Looks where a point with the motion `guess` would have come from, and gives the motion that is there. Returns whether
// that also brings it to this pixel.
bool follow(sampler2D field, vec4 guess, float time, float tolerance, out vec4 found) {
  vec2 path = travel(guess, time);
  vec2 source = gl_FragCoord.xy - path;
  vec2 place = inView(source);
  found = texelFetch(field, ivec2(place), 0);
  vec2 miss = travel(found, time) - path + (place - source);
  return dot(miss, miss) < tolerance * tolerance;
}

// A surface that may come over the pixel. Landing anywhere on it improves the guess for the next step.
void visit(inout vec4 visitor, float behind, float time, float tolerance, inout vec4 shown) {
  vec4 found;
  bool arrives = follow(motions, visitor, time, tolerance, found);
  if (found.w <= behind) return;
  if (!arrives) {
    vec4 refined;
    if (!follow(motions, found, time, tolerance, refined) || refined.w <= behind) return;
    found = refined;
  }
  visitor = found;
  if (found.w > shown.w) shown = found;
}

// Whether anything nearer than the own surface, and unlike it, lies where this visitor would come from.
bool comes(vec4 visitor, vec4 own, float direction, float steps) {
  float unlike = 0.5 + 0.15 * length(own.xy);
  if (visitor.w <= own.w || distance(visitor.xy, own.xy) < unlike) return false;
  vec2 stride = (1.1 * direction / steps) * visitor.xy;
  bool found = false;
  for (float index = 0.5; index < steps; index++) {
    vec4 there = texelFetch(motions, ivec2(inView(gl_FragCoord.xy - index * stride)), 0);
    vec2 difference = there.xy - own.xy;
    found = found || (there.w > own.w && dot(difference, difference) > unlike * unlike);
  }
  return found;
}

// Where nothing is covered or uncovered, taps along the path are all that it takes.
vec4 tap(float direction, float steps, vec4 own, vec4 atEnd) {
  if (own.xy == vec2(0.0)) return steps * (1.0 + 0.5 * weightSlope * direction) * lightOf(HERE(colors));
  vec2 linear = own.xy * texelSize;
  vec2 square = (travel(atEnd, direction) - direction * own.xy) * texelSize;
  vec4 total = vec4(0.0);
  for (float index = 0.5; index < steps; index++) {
    float time = direction * index / steps;
    vec4 drawn = textureLod(colors, gl_FragCoord.xy * texelSize - time * (linear + time * square), 0.0);
    total += (1.0 + weightSlope * time) * lightOf(drawn);
  }
  return total;
}

vec4 walk(float direction, float steps, vec4 own, vec4 first, vec4 second, float neighbourTime, sampler2D neighbourColors, sampler2D neighbourMotions) {
  float tolerance = 0.75 + 0.3 * first.z / steps;
  bool hasFirst = comes(first, own, direction, steps);
  bool hasSecond = comes(second, own, direction, steps);
  bool rests = own.xy == vec2(0.0);
  vec4 found = own;
  if (!hasFirst && !hasSecond) {
    // A surface that is smooth at the middle of the path and at its end is taken to be so all along.
    float smoothness = 0.5 + 0.15 * length(own.xy);
    vec4 middle;
    if (rests || (follow(motions, own, direction, smoothness, found) && follow(motions, own, 0.5 * direction, 0.4 * smoothness, middle))) {
      return tap(direction, steps, own, found);
    }
  }

  vec4 total = vec4(0.0);
  float behind = own.w;
  first.z = second.z = 0.0;
  // The motion, in the neighbouring draw, of what the own surface has uncovered.
  vec4 uncovered = vec4(-1.0);
  float lastOwnTime = 0.0;

  for (float index = 0.5; index < steps; index++) {
    float time = direction * index / steps;
    vec4 shown = own;
    if (rests) found = own;
    if (rests || follow(motions, own, time, tolerance, found)) own = shown = found;
    else shown.w = -1.0;
    if (shown.w >= 0.0) lastOwnTime = time;
    if (hasFirst) visit(first, behind, time, tolerance, shown);
    if (hasSecond) visit(second, behind, time, tolerance, shown);
    // Where the own surface has left, what was found in its place may have a source in this draw.
    vec4 beyond;
    if (shown.w < 0.0 && found.xy != vec2(0.0) && follow(motions, found, time, tolerance, beyond)) shown = beyond;

    bool seen = false;
    float since = time - neighbourTime;
    if (shown.w < 0.0 && neighbourTime != 0.0) {
      vec4 there;
      seen = follow(neighbourMotions, uncovered.w < 0.0 ? found : uncovered, since, 2.0 * tolerance, there);
      if (!seen) seen = follow(neighbourMotions, there, since, 2.0 * tolerance, there);
      if (seen) uncovered = there;
    }
    // What no draw has seen is filled from just behind the surface that left. Where the own surface comes out from under
    // a nearer one, its last colour is held, or a weapon in hand would be smeared along with the world.
    bool hidden = shown.w < 0.0 && found.w > 1.02 * own.w;
    vec4 drawn;
    if (seen) drawn = colorAt(neighbourColors, gl_FragCoord.xy - travel(uncovered, since));
    else drawn = colorAt(colors, gl_FragCoord.xy - travel(shown, hidden ? lastOwnTime : time));
    total += (1.0 + weightSlope * time) * lightOf(drawn);
  }
  return total;
}

void main() {
#if KIND == STILL
  mean = HERE(colors);
#else
  vec4 own = HERE(motions);
  float steps = clamp(ceil(first.z / spacing), 1.0, mostSteps);
#if KIND == EVEN
  vec4 total = tap(-1.0, steps, own, own) + tap(1.0, steps, own, own);
#else
  vec4 total = walk(-1.0, steps, own, first, second, neighbourTimes.x, earlierColors, earlierMotions);
  total += walk(1.0, steps, own, first, second, neighbourTimes.y, laterColors, laterMotions);
#endif
  mean = convert(total / (2.0 * steps), 1, LINEAR_INPUT);
  if (STRAIGHT_ALPHA == 1 && mean.a > 0.0) mean.rgb /= mean.a;
#endif
}
