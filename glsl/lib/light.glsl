// Between display (sRGB) values and linear light. Variant: UNCLAMPED, when display values may exceed 1.

vec3 decode(vec3 c) {
#if UNCLAMPED
  vec3 curve = pow((max(c, 0.0) + 0.055) / 1.055, vec3(2.4));
#else
  // A minimax fit of the power curve, within 0.06 of an 8-bit level and exact at 1.
  vec3 curve = (((-0.10985 * c + 0.515736) * c + 0.565416) * c + 0.027618) * c + 0.00108;
#endif
  return mix(curve, c / 12.92, lessThan(c, vec3(0.04045)));
}

vec3 encode(vec3 light) {
  vec3 curve = 1.055 * pow(max(light, 0.0), vec3(1.0 / 2.4)) - 0.055;
  return mix(curve, light * 12.92, lessThan(light, vec3(0.0031308)));
}

// Both sides are premultiplied. Colour up to alpha is a surface that covers part of the pixel. Colour above alpha
// (additive sparks on a transparent canvas) is extra light: dividing it by a tiny alpha would make it flash.
vec4 toLight(vec4 c) {
  if (c.a == 1.0) return vec4(decode(c.rgb), 1.0);
  vec3 alpha = c.aaa;
  vec3 surface = alpha * decode(min(c.rgb, alpha) / max(alpha, 1e-9));
  return vec4(surface + decode(max(c.rgb, alpha)) - decode(alpha), c.a);
}

vec4 toDisplay(vec4 light) {
  if (abs(light.a - 1.0) < 1e-5) return vec4(encode(light.rgb), 1.0);
  vec3 alpha = light.aaa;
  bvec3 extra = greaterThan(light.rgb, alpha);
  vec3 encoded = encode(mix(light.rgb / max(alpha, 1e-9), light.rgb - alpha + decode(alpha), extra));
  return vec4(mix(alpha * encoded, encoded, extra), light.a);
}

// Converts between linear light (1) and display values (0).
vec4 convert(vec4 color, int from, int to) {
  return from == to ? color : to == 1 ? toLight(color) : toDisplay(color);
}
