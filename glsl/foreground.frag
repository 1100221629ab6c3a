// Guesses a reversed depth for a flat picture. Farthest is the picture's usual colour, then whatever else has been there
// for a while, and nearest is what is new. The depth goes in red, and the background that it has learnt in the rest.
uniform sampler2D picture, last;
// Rectangles as in fade.frag.
uniform vec4 viewport, from, lastViewport;
// How far the background moves toward the picture. At a fixed pace, it settles on each pixel's median.
uniform float pace;
out vec4 next;

// Above a video's noise.
const float TOLERANCE = 0.06;

bool isLike(vec3 a, vec3 b) {
  return all(lessThan(abs(a - b), vec3(TOLERANCE)));
}

// Whether most of nine places have this colour. No two of them share a row or a column, so a gradient has no such colour.
bool isUsual(vec3 color) {
  int votes = 0;
  for (int place = 0; place < 9; place++) {
    vec2 uv = (vec2(place, place * 4 % 9) + 0.5) / 9.0;
    votes += int(isLike(color, texelFetch(picture, ivec2(viewport.xy + uv * viewport.zw), 0).rgb));
  }
  return votes > 4;
}

void main() {
  vec3 color = HERE(picture).rgb;
  vec2 source = floor(from.xy + (gl_FragCoord.xy - viewport.xy) / viewport.zw * from.zw);
  bool remembered = REMEMBERS == 1 && source == clamp(source, lastViewport.xy, lastViewport.xy + lastViewport.zw - 1.0);
  vec3 background = remembered ? texelFetch(last, ivec2(source), 0).gba : color;
  float depth = isUsual(color) ? 0.25 : isLike(min(color, 1.0), min(background, 1.0)) ? 0.5 : 1.0;
  next = vec4(depth, background + clamp(color - background, -pace, pace));
}
