// One quad around the path that a point takes across the screen while the shutter is open.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 velocity;
layout(location = 2) in vec4 color;
layout(location = 3) in float size;
uniform mat4 opening, closing;
// Seconds from the positions' time to the two ends of the exposure.
uniform vec2 ages;
uniform vec2 halfViewport;
uniform vec4 tint;
uniform float scale;

// Along and across the path, in standard deviations of the point's glow.
out vec2 place;
// The same at each corner. Not `flat`, which takes a slow path on Metal and Direct3D.
out vec4 light;
// The path's length in the same unit, and the square root of the point's relative speed at its start and its end.
out vec3 path;

// Beyond this many deviations lies under 1% of the light.
const float REACH = 2.7;

// `from` and `to` are how far the two ends lie inside three planes.
void cut(inout vec2 kept, vec3 from, vec3 to) {
  for (int plane = 0; plane < 3; plane++) {
    float crossing = from[plane] / (from[plane] - to[plane]);
    if (from[plane] < 0.0) kept.x = max(kept.x, to[plane] < 0.0 ? 2.0 : crossing);
    else if (to[plane] < 0.0) kept.y = min(kept.y, crossing);
  }
}

void main() {
  vec4 start = opening * vec4(position + ages.x * velocity, 1.0);
  vec4 end = closing * vec4(position + ages.y * velocity, 1.0);

  // Cuts the path to the near plane, and to well outside the screen, where a cut end cannot show.
  const vec3 LIMIT = vec3(1.5, 1.5, 1.0);
  vec2 kept = vec2(0.0, 1.0);
  if (any(greaterThan(max(abs(start.xyz) - LIMIT * start.w, abs(end.xyz) - LIMIT * end.w), vec3(0.0)))) {
    cut(kept, LIMIT * start.w + start.xyz, LIMIT * end.w + end.xyz);
    cut(kept, LIMIT * start.w - start.xyz, LIMIT * end.w - end.xyz);
  }
  if (kept.x >= kept.y) {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    return;
  }
  vec4 first = mix(start, end, kept.x), last = mix(start, end, kept.y);

  // `size` is the width at half brightness. A glow finer than the pixels is widened and dimmed, or it would twinkle.
  float asked = size * scale / 2.355;
  float deviation = max(asked, 0.5);
  vec2 travel = (last.xy / last.w - first.xy / first.w) * halfViewport;
  float extent = length(travel) / deviation;
  vec2 along = extent > 1e-3 ? normalize(travel) : vec2(1.0, 0.0);
  bool isEnd = gl_VertexID > 1;
  vec2 corner = REACH * vec2(isEnd ? 1.0 : -1.0, gl_VertexID % 2 == 0 ? 1.0 : -1.0);
  vec4 center = isEnd ? last : first;
  vec2 offset = deviation * (corner.x * along + corner.y * vec2(-along.y, along.x));
  gl_Position = vec4(center.xyz / center.w + vec3(offset / halfViewport, 0.0), 1.0);

  place = corner + vec2(isEnd ? extent : 0.0, 0.0);
  float perspective = sqrt(last.w / first.w);
  path = vec3(extent, perspective, 1.0 / perspective);
  light = color * tint;
  if (LINEAR_INPUT == 0) light.rgb = decode(light.rgb);
  light *= (kept.y - kept.x) * asked * asked / (deviation * deviation);
}
