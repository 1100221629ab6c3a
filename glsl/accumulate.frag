// Adds 1, 2, 4 or 8 weighted sub-frames to the sum so far, and writes the new sum or, when FINAL, the picture.
uniform sampler2D image0, image1, image2, image3, image4, image5, image6, image7;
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
  // Rounding must not lift a full channel over alpha: Firefox would read it back as black.
  if (LINEAR_OUTPUT == 0 && OPAQUE == 0 && color.a < 0.998) color.rgb = mix(min(color.rgb, color.a), color.rgb, greaterThan(color.rgb, color.aaa + 0.002));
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

void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  if (TOP_ROW_FIRST == 1) at.y = textureSize(image0, 0).y - 1 - at.y;
  // GLSL ES cannot index samplers in a loop.
  vec4 drawn[BATCH];
  drawn[0] = texelFetch(image0, at, 0);
#if BATCH > 1
  drawn[1] = texelFetch(image1, at, 0);
#endif
#if BATCH > 2
  drawn[2] = texelFetch(image2, at, 0);
  drawn[3] = texelFetch(image3, at, 0);
#endif
#if BATCH > 4
  drawn[4] = texelFetch(image4, at, 0);
  drawn[5] = texelFetch(image5, at, 0);
  drawn[6] = texelFetch(image6, at, 0);
  drawn[7] = texelFetch(image7, at, 0);
#endif
  vec4 behind = vec4(0.0);
#if OVER
  behind = convert(premultiplied(HERE(backdrop)), LINEAR_OUTPUT, LINEAR_INPUT);
#endif
  vec4 total = vec4(0.0);
  if (sumWeight > 0.0) total = sumWeight * readSum();

  // Decoding is most of the cost. A still pixel is decoded once, and a solid one skips the work for alpha.
  bool still = true;
  for (int index = 1; index < BATCH; index++) still = all(bvec2(still, drawn[index] == drawn[0]));
  if (still) {
    total += batchWeight * subframe(drawn[0], behind);
  } else {
    bool solid = true;
    for (int index = 0; index < BATCH; index++) solid = all(bvec2(solid, drawn[index].a == 1.0));
    if (solid) {
      for (int index = 0; index < BATCH; index++) total += weights[index] * subframe(vec4(drawn[index].rgb, 1.0), behind);
    } else {
      for (int index = 0; index < BATCH; index++) total += weights[index] * subframe(drawn[index], behind);
    }
  }
  write(total);
}
