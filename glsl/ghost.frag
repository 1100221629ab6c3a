// Lays one finished picture of an object over the scene, at the object's depth.
uniform sampler2D ghost, ghostDepth, live, behind;
uniform vec4 tint;
uniform float opacity, farDepth;
out vec4 fragment;

float depthAt(int x, int y) {
  ivec2 pixel = clamp(ivec2(gl_FragCoord.xy) + ivec2(x, y), ivec2(0), textureSize(ghostDepth, 0) - 1);
  return texelFetch(ghostDepth, pixel, 0).r;
}

void main() {
  vec4 color = HERE(ghost);
  if (color == vec4(0.0)) discard;
  // Where the object has not moved, its ghost would only tint it.
  vec4 now = HERE(live);
  if (color == now) discard;

  float depth = farDepth;
#if DEPTH
  // An antialiased edge may have colour where the one sample of depth has none.
  depth = depthAt(0, 0);
  for (int i = 0; i < 9 && depth == farDepth; i++) depth = depthAt(i % 3 - 1, i / 3 - 1);
#endif
  float shown = opacity;
  if (depth == farDepth) {
    // Drawn without depth, as sprites are: the live object is on top, and the ghost on top of all else.
    shown *= 1.0 - min(now.a, 1.0);
    depth = 1.0 - farDepth;
  } else if (now.a >= 0.5) {
    // A ghost that overlaps the live object pokes through it, and would paint it over. One well in front still shows.
    depth = mix(depth, farDepth, 0.15);
  }
  gl_FragDepth = depth;

  color = premultiplied(color);
  // Half of the tint follows the object's brightness, so that its shape shows and a black object has a ghost too.
  vec3 tinted = tint.rgb * 0.5 * (color.a + dot(color.rgb, vec3(0.2126, 0.7152, 0.0722)));
  fragment = shown * vec4(mix(color.rgb, tinted, tint.a), min(color.a, 1.0));
#if !BLENDED
  fragment += (1.0 - fragment.a) * HERE(behind);
#endif
}
