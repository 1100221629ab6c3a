// Writes a premultiplied colour the way the destination stores it. Defines: FINAL, SKIP_EMPTY, WRITES_DEPTH, OPAQUE, STRAIGHT_ALPHA.
#if FINAL
out vec4 fragment;
uniform sampler2D outputDepth;

void writeOutput(vec4 color) {
#if SKIP_EMPTY
  if (color.rgb == vec3(0.0) && (OPAQUE == 1 || color.a == 0.0)) discard;
#endif
#if OPAQUE
  color.a = 1.0;
#endif
#if STRAIGHT_ALPHA
  if (color.a > 0.0) color.rgb /= color.a;
#endif
  fragment = color;
#if WRITES_DEPTH
  gl_FragDepth = HERE(outputDepth).r;
#endif
}
#endif
