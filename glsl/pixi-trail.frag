#version 300 es
// What the history has beyond the live children, which are drawn over this. Where nothing has moved, that is nothing.
precision highp float;
in vec2 uv;
uniform sampler2D uHistory, uLive;
uniform vec4 uWorldColorAlpha, uTint;
uniform float uAdds;
out vec4 fragment;

void main() {
  vec4 history = texture(uHistory, uv);
  vec4 live = texture(uLive, uv);
  vec4 trail = max(history - live, 0.0);
  float strength = max(trail.r, max(trail.g, trail.b));
  if (uAdds == 0.0) {
    // The children then bring the pixel's coverage up to the history's.
    strength = trail.a / max(1.0 - live.a, 1e-3);
    trail = history * (strength / max(history.a, 1e-3));
  }
  trail.rgb = mix(trail.rgb, uTint.rgb * strength, uTint.a);
  fragment = trail * uWorldColorAlpha;
}
