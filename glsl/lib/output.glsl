// Writes a premultiplied colour the way the destination stores it. Defines: FINAL, SKIP_EMPTY, OPAQUE, STRAIGHT_ALPHA.
// A running average is premultiplied whatever the canvas is, and is marked by TO_AVERAGE.
#if FINAL
out vec4 fragment;

void writeOutput(vec4 color) {
#if SKIP_EMPTY
  if (color.rgb == vec3(0.0) && (OPAQUE == 1 || color.a == 0.0)) discard;
#endif
#if OPAQUE
  color.a = 1.0;
#endif
#if STRAIGHT_ALPHA && !defined(TO_AVERAGE)
  if (color.a > 0.0) color.rgb /= color.a;
#endif
  fragment = color;
}
#endif
