// Lays the weighted mean of the transparent surfaces over the opaque picture.
uniform sampler2D opaque, colorSum, weightSum;

void main() {
  vec4 color = premultiplied(HERE(opaque));
#if WEIGHTED
  // Alpha is what the surfaces hide together, which does not depend on their order.
  vec4 sum = finite(HERE(colorSum));
  color = mix(color, vec4(sum.rgb / max(HERE(weightSum).r, 1e-7), 1.0), sum.a);
#endif
  writeOutput(convert(color, LINEAR_INPUT, LINEAR_OUTPUT));
}
