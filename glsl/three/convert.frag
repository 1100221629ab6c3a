// Copies a picture from one encoding to another, with its depth if KEEPS_DEPTH.
uniform sampler2D picture, depths;

void main() {
  vec4 color = HERE(picture);
#ifndef FROM_AVERAGE
  color = premultiplied(color);
#endif
  if (OPAQUE == 1) color.a = 1.0;
  color = convert(color, LINEAR_INPUT, LINEAR_OUTPUT);
  // Rounding must not lift a full channel over alpha: Firefox would read it back as black.
  if (LINEAR_OUTPUT == 0 && color.a < 0.998) color.rgb = mix(min(color.rgb, color.a), color.rgb, greaterThan(color.rgb, color.aaa + 0.002));
  writeOutput(color);
#if KEEPS_DEPTH
  gl_FragDepth = HERE(depths).r;
#endif
}
