// Adds up to 8 weighted sub-frames to the sum so far, and writes the new sum or, when FINAL, the picture.
uniform sampler2D image0, image1, image2, image3, image4, image5, image6, image7;
// A uniform, so that a change of the count compiles nothing.
uniform int count;
uniform float weights[8];
uniform sampler2D backdrop;
uniform float sumWeight, batchWeight;

#if PACKED_SUM
// The square root of light in 16-bit integers: over 200 steps to each 8-bit level, and no extension needed.
// The range leaves room for colour above alpha.
const float BRIGHTEST = 1.3;
uniform usampler2D sum;
vec4 readSum() {
  vec4 stored = vec4(HERE(sum)) / 65535.0;
  return vec4(BRIGHTEST * stored.rgb * stored.rgb, stored.a);
}
#else
uniform sampler2D sum;
vec4 readSum() {
  return HERE(sum);
}
#endif

#if FINAL
void write(vec4 total) {
  vec4 color = convert(total, LINEAR_SUM, LINEAR_OUTPUT);
#if KEEPS_BACKDROP
  // Rounding an outer pass's history to the sub-frames' 8 bits on every frame would stall its fade.
  vec4 before = premultiplied(HERE(backdrop));
  vec4 tolerance = LINEAR_OUTPUT == 1 ? 0.0002 + 0.02 * before : vec4(0.75 / 255.0);
  if (OPAQUE == 1) before.a = color.a;
  if (all(lessThan(abs(color - before), tolerance))) discard;
#endif
  writeOutput(color);
}
#elif PACKED_SUM
out uvec4 stored;
void write(vec4 total) {
  total = clamp(vec4(total.rgb / BRIGHTEST, total.a), 0.0, 1.0);
  stored = uvec4(vec4(sqrt(total.rgb), total.a) * 65535.0 + 0.5);
}
#else
out vec4 stored;
void write(vec4 total) {
#if RGB565_SUM
  // Some drivers keep this format in 8 bits a channel, which would hide the banding that was asked for.
  const vec3 LEVELS = vec3(31.0, 63.0, 31.0);
  total.rgb = floor(total.rgb * LEVELS + 0.5) / LEVELS;
#endif
  stored = total;
}
#endif

vec4 subframe(vec4 drawn, vec4 behind) {
  vec4 color = premultiplied(drawn);
#if OVER
  // Each sub-frame goes over the backdrop before it is averaged, as if the scene had been drawn on it.
  color += (1.0 - min(color.a, 1.0)) * behind;
  if (UNCLAMPED == 0) color = min(color, 1.0);
#endif
#if OPAQUE
  color.a = 1.0;
#endif
  return convert(color, LINEAR_INPUT, LINEAR_SUM);
}

// GLSL ES cannot index samplers in a loop.
#define FOR_LAST(DO) if (count > 5) { DO(5, image5) } if (count > 6) { DO(6, image6) } if (count > 7) { DO(7, image7) }
#define FOR_OTHERS(DO) if (count > 1) { DO(1, image1) if (count > 2) { DO(2, image2) if (count > 3) { DO(3, image3) if (count > 4) { DO(4, image4) FOR_LAST(DO) } } } }

void main() {
  vec4 first = HERE(image0), drawn[8];
  bool still = true, solid = first.a == 1.0;
#define READ(index, image) drawn[index] = HERE(image); still = all(bvec2(still, drawn[index] == first)); solid = all(bvec2(solid, drawn[index].a == 1.0));
  FOR_OTHERS(READ)
  vec4 behind = vec4(0.0);
#if OVER
  behind = convert(premultiplied(HERE(backdrop)), LINEAR_OUTPUT, LINEAR_INPUT);
#endif
  vec4 total = vec4(0.0);
  if (sumWeight > 0.0) total = sumWeight * readSum();

  // Decoding is most of the cost. A still pixel is decoded once, and a solid one skips the work for alpha.
  if (still) {
    total += batchWeight * subframe(first, behind);
  } else if (solid) {
#define ADD_SOLID(index, image) total += weights[index] * subframe(vec4(drawn[index].rgb, 1.0), behind);
    total += weights[0] * subframe(vec4(first.rgb, 1.0), behind);
    FOR_OTHERS(ADD_SOLID)
  } else {
#define ADD(index, image) total += weights[index] * subframe(drawn[index], behind);
    total += weights[0] * subframe(first, behind);
    FOR_OTHERS(ADD)
  }
  write(total);
}
