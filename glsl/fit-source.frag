// Stretches an uploaded picture, which lies top row first, over the viewport, and stores it as a scene would.
uniform sampler2D source;
uniform vec4 viewport;

void main() {
  vec2 uv = (gl_FragCoord.xy - viewport.xy) / viewport.zw;
  vec4 color = textureLod(source, vec2(uv.x, 1.0 - uv.y), 0.0);
  if (OPAQUE == 1) color.a = 1.0;
  writeOutput(convert(color, 0, LINEAR_INPUT));
}
