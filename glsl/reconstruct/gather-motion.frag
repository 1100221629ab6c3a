// Gives each pixel of a draw its motion and its nearness: an object's own motion where it wrote one, else the camera's.
uniform sampler2D depths, objectMotion;
// From this draw's clip space to that at the ends of its slice.
uniform mat4 toBefore, toAfter;
uniform vec4 viewport;
uniform bool cameraMoves, fixedBackground;
out vec4 motion;

float nearness(float depth) {
  return 1024.0 * (REVERSED == 1 ? depth : 1.0 - depth);
}

// The mark is stale where something without motion data was drawn over the object.
bool belongs(vec4 written, float depth) {
  float mark = zanzoDepthMark(depth);
  return written.a > 0.0 && abs(written.a - mark) < (MULTISAMPLED == 1 ? 0.02 : 0.004) * mark + 0.0003;
}

void main() {
  float depth = DEPTH == 1 ? HERE(depths).r : float(1 - REVERSED);
  vec4 written = HERE(objectMotion);
  motion = vec4(written.xyz, nearness(depth));
  bool hasOwn = belongs(written, depth);

#if MULTISAMPLED
  // An antialiased edge holds a mix of two surfaces' data. It goes with the nearer, or it would stay behind as an outline.
  // Such a mix can match the farther surface's depth by chance, so a much nearer neighbour wins even then.
  float nearEnough = (hasOwn ? 1.2 : 0.98) * motion.w;
  for (int side = 0; side < 4 && written.a > 0.0; side++) {
    ivec2 pixel = ivec2(gl_FragCoord.xy) + (side < 2 ? ivec2(2 * side - 1, 0) : ivec2(0, 2 * side - 5));
    pixel = clamp(pixel, ivec2(0), textureSize(depths, 0) - 1);
    float besideDepth = texelFetch(depths, pixel, 0).r;
    if (nearness(besideDepth) <= nearEnough) continue;
    vec4 beside = texelFetch(objectMotion, pixel, 0);
    if (belongs(beside, besideDepth)) {
      motion = vec4(beside.xyz, nearness(besideDepth));
      return;
    }
  }
#endif

  if (hasOwn) return;
  motion.xyz = vec3(0.0);
  if (!cameraMoves || (fixedBackground && motion.w == 0.0)) return;
  vec4 now = vec4(2.0 * (gl_FragCoord.xy - viewport.xy) / viewport.zw - 1.0, REVERSED == 1 ? depth : 2.0 * depth - 1.0, 1.0);
  vec4 before = toBefore * now, after = toAfter * now;
  vec2 toPixels = 0.5 * viewport.zw;
  motion.xyz = zanzoMotionOf((before.xy / max(before.w, 0.1) - now.xy) * toPixels, (after.xy / max(after.w, 0.1) - now.xy) * toPixels);
}
