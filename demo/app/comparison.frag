uniform sampler2D left, right;
uniform float split, gain;
uniform bool onlyDifference;
out vec4 color;

const float ZOOM = 3.0;

vec3 difference(vec2 pixel) {
  return gain * abs(texelFetch(left, ivec2(pixel), 0).rgb - texelFetch(right, ivec2(pixel), 0).rgb);
}

void main() {
  vec2 size = vec2(textureSize(left, 0));
  vec2 pixel = gl_FragCoord.xy;
  float line = floor(split * size.x);
  vec3 shown = pixel.x < line ? texelFetch(left, ivec2(pixel), 0).rgb : texelFetch(right, ivec2(pixel), 0).rgb;
  if (abs(pixel.x - line) < 1.0) shown = vec3(1.0);

  // A loupe at the foot of the line magnifies the difference at the middle of the line.
  float radius = 0.12 * min(size.x, size.y);
  vec2 fromLoupe = pixel - vec2(line, 1.15 * radius);
  if (length(fromLoupe) < radius + 2.0) shown = vec3(1.0);
  if (length(fromLoupe) < radius) shown = difference(vec2(line, 0.5 * size.y) + fromLoupe / ZOOM);

  color = vec4(onlyDifference ? difference(pixel) : shown, 1.0);
}
