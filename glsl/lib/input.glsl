// Whether a value is well within half floats. It is tested by bits, as compilers may fold isnan() away.
bool isFinite(vec4 value) {
  return floatBitsToUint(dot(abs(value), vec4(1.0))) < floatBitsToUint(65504.0);
}

// NaN becomes 0, and an infinity the largest half float.
vec4 finite(vec4 value) {
  // Nearly every colour leaves here, for a third of the arithmetic.
  if (isFinite(value)) return value;
  bvec4 notANumber = greaterThan(floatBitsToUint(value) << 1u, uvec4(0xff000000u));
  return clamp(mix(value, vec4(0.0), notANumber), -65504.0, 65504.0);
}

// A colour as the scene stored it, made premultiplied. Variant: UNCLAMPED, STRAIGHT_ALPHA.
vec4 premultiplied(vec4 color) {
#if UNCLAMPED
  color = finite(color);
#endif
#if STRAIGHT_ALPHA
  color.rgb *= color.a;
#endif
  return color;
}
