// Moves the history toward what lies under it: the background or, in feedback mode, the new frame.
// Every fade is the exact solution over the time step, so the frame rate does not matter.
uniform sampler2D history, image, lastImage, depth;
uniform vec4 color, tint;
// Rectangles as x, y, width, height. `from` is where the viewport's content lies in the history.
uniform vec4 viewport, from, lastViewport;
// Whether the history has every pixel, and in the same place.
uniform bool aligned;
uniform float halfLives, fadedShare, whitenedShare, dither, blendedAlpha;

out vec4 next;

#define COLOR 0
#define STRETCHED 1
#define RENDERED 2

#define BLEND 0
#define LIGHTEN 1
#define DARKEN 2
#define ADD 3
#define BEHIND 4

#define NO_DEPTH 0
#define REVERSED_DEPTH 2

#define ALL_PIXELS 0
#define REPLACED_PIXELS 1
#define BLENDED_PIXELS 2

// An opaque pixel of a half-float history needs no alpha, so a negative one holds a state in its exponent and an inverse
// depth in its mantissa. Each tick moves the state one toward TRAILED or CLEAN. Below TRAILED, a dark object has left,
// and the state limits its trail. Above CLEAN, an object has arrived, and hides every trail.
#define TRAILED 22.0
#define CLEAN 23.0
#define ARRIVED 30.0
#define TICKS_PER_HALF_LIFE 1.5
// Stands for the alpha of a transparent pixel that has no trail.
#define CLEAN_AND_EMPTY 1024.0
// Over a background that is white or brighter, tone mapping still shows this much more.
#define LEAST_HEADROOM 0.25

float largest(vec4 v) {
  return max(max(v.r, v.g), max(v.b, v.a));
}

vec4 bounded(vec4 value) {
  value = finite(value);
  return UNCLAMPED == 1 ? vec4(value.rgb, clamp(value.a, 0.0, 1.0)) : clamp(value, 0.0, 1.0);
}

vec4 baseAt(vec2 uv) {
  if (BASE == COLOR) return premultiplied(color);
  return premultiplied(BASE == STRETCHED ? textureLod(image, uv, 0.0) : HERE(image));
}

vec4 asStored(vec4 value) {
  return STRAIGHT_ALPHA == 1 && STORES_PREMULTIPLIED == 0 && value.a > 0.0 ? vec4(value.rgb / value.a, value.a) : value;
}

// How much darker than the new frame this pixel's trail may be.
float darkest = 0.0;

// The part of a difference that this mix keeps as a trail.
vec4 kept(vec4 difference) {
  if (MIX == BLEND) return difference;
  return vec4(MIX == DARKEN ? min(difference.rgb, 0.0) : max(difference.rgb, -darkest), max(difference.a, 0.0));
}

// 0 to 1023, in steps of 1.1% of the distance. A change of one step may be rounding, or the camera's own motion.
float inverseDepthAt(ivec2 offset) {
  if (DEPTH == NO_DEPTH) return 0.0;
  float z = texelFetch(depth, ivec2(gl_FragCoord.xy) + offset, 0).r;
  return floor(max(1023.0 + 64.0 * log2(max(DEPTH == REVERSED_DEPTH ? z : 1.0 - z, 1e-6)), 0.0));
}

// The state and the inverse depth.
vec2 unpackState(float alpha) {
  uint bits = floatBitsToUint(-alpha) >> 13;
  return vec2((bits >> 10) - 112u, bits & 1023u);
}

bool leftAt(ivec2 source, ivec2 offset) {
  float alpha = texelFetch(history, source + offset, 0).a;
  return alpha < 0.0 && inverseDepthAt(offset) < unpackState(alpha).y - 1.0;
}

float nextState(float alpha, float inverseDepth, vec3 trail, ivec2 source) {
  // Blending over an opaque picture leaves an alpha of 0.75 or more.
  if (alpha >= 0.0) return alpha < 0.5 || alpha == CLEAN_AND_EMPTY ? ARRIVED : TRAILED;
  vec2 last = unpackState(alpha);
  float state = last.x;
  if (inverseDepth > last.y + 1.0) return ARRIVED;
  bool left = inverseDepth < last.y - 1.0;
  // On an antialiased edge, colour leaves before depth does, which would draw outlines in the trail.
  if (MULTISAMPLED == 1 && state > CLEAN) left = left || leftAt(source, ivec2(1)) || leftAt(source, ivec2(-1));
  if (left) return clamp(floor(1.0 - TICKS_PER_HALF_LIFE * log2(largest(vec4(-trail, 1e-6)))), 1.0, TRAILED);
  float ticks = floor(TICKS_PER_HALF_LIFE * halfLives + dither);
  return state > CLEAN ? max(state - ticks, CLEAN) : min(state + ticks, TRAILED);
}

float packState(float state, float inverseDepth) {
  return -uintBitsToFloat(uint((state + 112.0) * 1024.0 + inverseDepth) << 13);
}

// How the trail, a difference from `base`, changes in this time step.
vec4 change(vec4 trail, vec4 base) {
  float strength = largest(abs(trail));
  vec4 recolored = trail;
#if TINTED
  // The same strength in the tint's direction. Doing this twice changes nothing more.
  vec4 toTint = kept(tint - base);
  float reach = largest(abs(toTint));
  strength = min(strength, reach);
  recolored = toTint * (strength / max(reach, 1e-6));
#elif BRIGHTENING
  // Each channel closes in on the one that is nearest to white.
  vec4 headroom = UNCLAMPED == 1 ? vec4(1.0) : max(1.0 - base, 1e-3);
  recolored.rgb = mix(trail.rgb, headroom.rgb * max(largest(trail / headroom), 0.0), whitenedShare);
#endif
  // Subtracting from each channel would turn orange red, so the strongest sets the share for all.
  float share = SUBTRACTIVE == 1 ? min(0.5 * halfLives / max(strength, 1e-6), 1.0) : fadedShare;
  return recolored - trail - share * recolored;
}

// The gap between neighbouring values of a fixed-point history.
vec4 spacingAt(vec4 magnitude) {
  // Linear light in 8 bits is stored as sRGB, and this is the slope of that curve.
  if (LINEAR_INPUT == 1) return vec4(2.275 * pow(max(magnitude.rgb, 0.003), vec3(0.583)), 1.0) / 255.0;
  return vec4(1.0 / float(max(LEVELS, 1)));
}

// A step too small to store is carried forward: `dither` turns it into a whole step in the right share of frames.
vec4 stepped(vec4 start, vec4 step) {
  // A half float lacks the last 13 bits.
  if (LEVELS == 0) return uintBitsToFloat((floatBitsToUint(start + step) + uint(8191.0 * dither)) & ~8191u);
  vec4 spacing = spacingAt(max(abs(start), abs(start + step)));
  return start + sign(step) * spacing * floor(abs(step) / spacing + dither);
}

void main() {
  vec2 uv = (gl_FragCoord.xy - viewport.xy) / viewport.zw;
  vec2 source = gl_FragCoord.xy;
  vec2 lastUv = uv;
  bool remembered = true;
  if (!aligned) {
    source = floor(from.xy + uv * from.zw) + 0.5;
    lastUv = (source - lastViewport.xy) / lastViewport.zw;
    remembered = lastUv == clamp(lastUv, 0.0, 1.0);
  }
  vec4 base = baseAt(uv);
  vec4 stored = base;
  vec4 trail = vec4(0.0);
  bool packs = (MIX == BEHIND || IN_PLACE == 1) && LEVELS == 0 && base.a == 1.0;
  float inverseDepth = inverseDepthAt(ivec2(0));
  float state = TRAILED;

  if (remembered) {
    stored = texelFetch(history, ivec2(source), 0);
    vec4 old = bounded(vec4(stored.rgb, stored.a < 0.0 ? 1.0 : stored.a == CLEAN_AND_EMPTY ? 0.0 : stored.a));
    if (STRAIGHT_ALPHA == 1 && STORES_PREMULTIPLIED == 0) old.rgb *= old.a;
    // A stretched texture stays on the screen while the history moves, so only the trail is taken along.
    vec4 oldBase = BASE == STRETCHED && MOVED == 1 ? baseAt(lastUv) : base;
    trail = old - oldBase;
#if MIX == ADD
    // Light that the scene has lost since its last frame joins the trail, which new light does not cover.
    trail = old - min(base, premultiplied(texelFetch(lastImage, ivec2(source), 0)));
    trail.a = 0.0;
#endif
    // Over an opaque background, alpha is a leftover of the game's blending and no part of the trail.
    if (base.a == 1.0) trail.a = 0.0;
#if MIX == BEHIND
    if (packs) state = nextState(stored.a, inverseDepth, trail.rgb, ivec2(source));
    // Two ticks above the trail's own curve. It only stops a scene that keeps changing from feeding the trail for ever.
    if (state < TRAILED) darkest = exp2(2.0 - state / TICKS_PER_HALF_LIFE);
#endif
    trail = kept(trail);
  }

  // A trail starts from white at most, or a lamp's would spend many half-lives above what the screen can show.
  vec4 uncapped = trail;
  if (UNCLAMPED == 1) trail.rgb /= largest(vec4(trail.rgb / max(1.0 - base.rgb, LEAST_HEADROOM), 1.0));

  float halfLevel = LINEAR_INPUT == 1 ? 0.00015 + 0.002 * largest(vec4(abs(base.rgb), 0.0)) : 0.5 / 255.0;
  float strength = largest(abs(trail));
  if (LEVELS > 0) halfLevel = max(halfLevel, 0.5 * spacingAt(vec4(0.0)).r);
  bool ended = strength < halfLevel || halfLives > 64.0 || state > CLEAN;

#if PIXELS != ALL_PIXELS
  bool blends = !ended && base.a == blendedAlpha && stored.rgb == bounded(stored).rgb && stored.a == bounded(stored).a;
  if (blends != (PIXELS == BLENDED_PIXELS)) discard;
#endif

  if (ended) {
    next = asStored(base);
    // Either mark tells present.frag that the output has this pixel already.
    if (IN_PLACE == 1 && LEVELS == 0 && base.a == 0.0) next.a = CLEAN_AND_EMPTY;
    if (packs) next.a = packState(max(state, CLEAN), inverseDepth);
    return;
  }

  vec4 start = base + trail;
  vec4 step = change(trail, base);
#if STRAIGHT_ALPHA && !STORES_PREMULTIPLIED
  step = asStored(start + step) - asStored(start);
  start = asStored(start);
#endif
  next = stepped(start, step);
  if (packs) next.a = packState(min(state, TRAILED), inverseDepth);

#if PIXELS == BLENDED_PIXELS
  // Blending scales each sample's own trail by 1 - share, and this colour makes up the rest of their mean.
  float share = clamp(dot(base + uncapped - next, uncapped) / dot(uncapped, uncapped), 0.0, 1.0);
  next = vec4(next.rgb - (1.0 - share) * stored.rgb, share);
#endif
}
