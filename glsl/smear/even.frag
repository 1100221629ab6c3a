// Where nothing is covered or uncovered, taps along the pixel's own path are all that it takes.

vec4 tap(vec4 own, float time, bool careful) {
  vec4 light = lightAt(sourceOf(own, time), careful);
  return careful ? (1.0 + weightSlope * time) * light : light;
}

vec4 meanOf(vec4 own, float steps, bool careful) {
  float stride = 1.0 / steps;
  vec4 total = vec4(0.0);
  for (float time = 0.5 * stride; time < 1.0; time += stride) total += tap(own, -time, careful) + tap(own, time, careful);
  return total * (0.5 * stride);
}

void main() {
  vec4 own = texelFetch(field, ivec2(0.5 * gl_FragCoord.xy), 0);
  float speed = length(own.xy);
  if (speed < STILL) {
    write(convert(premultiplied(HERE(colors)), LINEAR_INPUT, LINEAR_RESULT));
    return;
  }
  bool careful = !isOrdinary(speed * (1.0 + abs(own.z)));
  vec4 light;
  if (!careful) light = meanOf(own, stepsFor(speed), false);
  if (careful || !holds(light)) light = meanOf(own, stepsFor(speed), true);
  writeLight(light);
}
