// Writes a premultiplied colour the way the destination stores it. Variant: FINAL, OPAQUE, STRAIGHT_ALPHA.
#if FINAL
uniform bool skipEmpty;
out vec4 fragment;

void writeOutput(vec4 color) {
#if OPAQUE
  if (skipEmpty && color.rgb == vec3(0.0)) discard;
  color.a = 1.0;
#else
  if (skipEmpty && color == vec4(0.0)) discard;
#endif
#if STRAIGHT_ALPHA
  if (color.a > 0.0) color.rgb /= color.a;
#endif
  fragment = color;
}
#endif
