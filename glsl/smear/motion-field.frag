// The motion and inverse depth of each 2×2 pixels: an object's own motion where it wrote one, else the camera's.
// The nearest surface takes the whole cell, so that no edge of a mover stays behind as an outline.
uniform sampler2D depths, motionVectors, earlierDepths;
// From this draw's clip space to that at the ends of its slice.
uniform mat4 toBefore, toAfter;
uniform vec4 viewport;
uniform bool zeroToOneDepth, cameraMoves, fixedBackground, hasEarlierDepths;
out vec4 motion;

// How far the depth that was written with a vector may be from the pixel's, as a share and at least. MSAA keeps the
// depth of one sample, away from the pixel's middle.
const vec2 SAME_DEPTH = vec2(MULTISAMPLED == 1 ? 0.02 : 0.004, 0.0003);
// A surface with a vector wins over one this much nearer without, which is mostly its own antialiased edge.
const float PREFERENCE = MULTISAMPLED == 1 ? 1.02 : 1.0005;

float best = -1.0;
vec4 chosen;
ivec2 chosenPixel;
bool hasVector;

void consider(vec2 place, bool onlyWithVector) {
  ivec2 pixel = ivec2(inView(place));
  float depth = DEPTH == 1 ? texelFetch(depths, pixel, 0).r : float(1 - REVERSED);
  vec4 written = texelFetch(motionVectors, pixel, 0);
  // A vector is stale where something without one was drawn over its object.
  float key = zanzoDepthKey(depth);
  bool valid = written.a > 0.0 && abs(written.a - key) < SAME_DEPTH.x * key + SAME_DEPTH.y;
  // A spark has no depth in the scene, and gives its own.
  if (written.a < 0.0) depth = REVERSED == 1 ? -written.a / 1024.0 : 1.0 + written.a / 1024.0;
  valid = valid || written.a < 0.0;
  float score = inverseDepth(depth) * (valid ? PREFERENCE : 1.0);
  if (score <= best || (onlyWithVector && !valid)) return;
  best = score;
  chosen = vec4(written.xyz, depth);
  chosenPixel = pixel;
  hasVector = valid;
}

void main() {
  vec2 middle = 2.0 * gl_FragCoord.xy;
  for (int corner = 0; corner < 4; corner++) consider(middle + vec2(corner & 1, corner >> 1) - 0.5, false);
#if MULTISAMPLED
  // An antialiased edge reaches a pixel beyond the depth that was kept of it.
  for (int corner = 0; corner < 4; corner++) consider(middle + 3.0 * vec2(corner & 1, corner >> 1) - 1.5, true);
#endif
  motion = vec4(hasVector ? chosen.xyz : vec3(0.0), inverseDepth(chosen.w));
  if (hasVector || !cameraMoves || (fixedBackground && motion.w == 0.0)) return;
  // What was drawn before the frame has a camera of its own. The constant is a step of a 24-bit buffer.
  if (hasEarlierDepths && motion.w > 0.0 && abs(texelFetch(earlierDepths, chosenPixel, 0).r - chosen.w) < 1e-7) return;

  vec4 now = vec4(2.0 * (middle - viewport.xy) / viewport.zw - 1.0, zeroToOneDepth ? chosen.w : 2.0 * chosen.w - 1.0, 1.0);
  vec4 before = toBefore * now, after = toAfter * now;
  vec2 toPixels = 0.5 * viewport.zw;
  motion.xyz = zanzoMotionOf((before.xy / max(before.w, ZANZO_NEAREST) - now.xy) * toPixels, (after.xy / max(after.w, ZANZO_NEAREST) - now.xy) * toPixels);
}
