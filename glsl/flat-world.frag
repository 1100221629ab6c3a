// Shows one picture of a flat world as it is at another time or, if SMEARS, as the mean of several times.
uniform sampler2D world;
// For each time: the matrix and the offset that take a pixel to its place in the picture, and then a weight.
uniform vec4 axes[MOST_TAPS];
uniform vec3 offsets[MOST_TAPS];
uniform int taps;

vec4 tap(int index) {
  return textureLod(world, mat2(axes[index]) * gl_FragCoord.xy + offsets[index].xy, 0.0);
}

#if !FINAL
out vec4 stored;
#endif

// This is `decode` within half a level, at half the work, for values up to 1 that are blurred anyway.
vec3 decodeRoughly(vec3 c) {
  return ((((0.666729 * c - 1.637656) * c + 1.698405) * c + 0.206501) * c + 0.066021) * c;
}

void main() {
#if !FINAL
  stored = tap(0);
#elif !SMEARS
  writeOutput(premultiplied(HERE(world)));
#else
  vec4 light = vec4(0.0);
  for (int index = 0; index < taps; index++) {
    vec4 drawn = tap(index);
    light += offsets[index].z * (OPAQUE == 1 ? vec4(decodeRoughly(drawn.rgb), 0.0) : toLight(premultiplied(drawn)));
  }
  if (OPAQUE == 1) light.a = 1.0;
  writeOutput(toDisplay(light));
#endif
}
