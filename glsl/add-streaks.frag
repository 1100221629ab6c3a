// Adds the streaks' light to the picture behind them.
uniform sampler2D behind, streaks;

void main() {
  vec4 sum = finite(HERE(streaks));
  if (IN_PLACE == 1 && sum == vec4(0.0)) discard;
  vec4 color = premultiplied(HERE(behind));
  if (OPAQUE == 1) color.a = 1.0;
  color = convert(color, IN_PLACE == 1 ? LINEAR_OUTPUT : LINEAR_INPUT, 1);
  color = color * (1.0 - min(sum.a, 1.0)) + sum / max(sum.a, 1.0);
  if (UNCLAMPED == 0) color = min(color, 1.0);
  color = convert(color, 1, LINEAR_OUTPUT);
  // On a transparent canvas, colour above alpha has no defined look.
  if (sum != vec4(0.0)) color.a = max(color.a, min(max(color.r, max(color.g, color.b)), 1.0));
  writeOutput(color);
}
