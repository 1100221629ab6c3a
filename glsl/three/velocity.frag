// Writes a mover's texel of the velocity buffer, wherever the picture shows that mover.
in vec3 before, now, after;
in vec2 mapUv;
uniform vec2 halfViewport;
// How far the scene's depth may be from this draw's: as a share of the nearness, and at least.
uniform vec2 leeway;
out vec4 velocity;

#ifdef CUTOUT
// A pixel has one velocity, so something see-through takes only the pixels of which it makes up enough.
uniform sampler2D map, alphaMap;
uniform mat3 mapTransforms[2];
uniform bvec2 hasMaps;
uniform bool isAdditive, writesDepth, testsDepth;
// Anything solid may be drawn over a backdrop, even from behind it, so it takes only the pixels that have no depth.
uniform bool isBackdrop;
uniform float opacity, leastOpacity;
// 1 if only front faces are drawn, -1 for back faces, and 0 for both.
uniform float facing;

// How much of the pixel it makes up, in units of the least that it must.
float presenceOver(float scene) {
#ifdef POINTS
  vec3 uv = vec3(gl_PointCoord.x, 1.0 - gl_PointCoord.y, 1.0);
#else
  vec3 uv = vec3(mapUv, 1.0);
#endif
  vec4 color = hasMaps.x ? texture(map, (mapTransforms[0] * uv).xy) : vec4(1.0);
  float share = opacity * color.a * (hasMaps.y ? texture(alphaMap, (mapTransforms[1] * uv).xy).g : 1.0);
  if (isAdditive) share *= max(color.r, max(color.g, color.b));
  bool isDrawn = facing != (gl_FrontFacing ? -1.0 : 1.0) && !(isBackdrop && scene > 0.0);
  return isDrawn ? share / leastOpacity : 0.0;
}
#else
const bool writesDepth = true, testsDepth = true;

float presenceOver(float scene) {
  return 1.0;
}
#endif

void main() {
  float scene = nearnessAt(gl_FragCoord.xy);
  float nearness = LOGARITHMIC == 1 ? min(16.0 / now.z, 6e4) : nearnessOf(gl_FragCoord.z);
  // MSAA keeps the depth of one sample, away from the pixel's middle.
  float tolerance = fwidth(nearness) + leeway.x * nearness + leeway.y;
  bool isHidden = testsDepth && scene > nearness + tolerance;
  // What writes depth and left none here has a hole here, by an alpha test or a clipping plane.
  bool hasHole = DEPTH == 1 && writesDepth && scene < nearness - tolerance;
  float presence = presenceOver(scene);
  // An empty sky has little detail to drag along, so something faint may take it. That then hides nobody's streak.
  if (presence < 1.0) nearness = 0.0;
  if (presence < (scene == 0.0 ? 0.25 : 1.0) || isHidden || hasHole) discard;

  vec4 ends = vec4(before.xy / max(before.z, ZANZO_NEAREST * now.z), after.xy / max(after.z, ZANZO_NEAREST * now.z));
  ends = halfViewport.xyxy * (ends - now.xyxy / now.z);
  velocity = velocityTexel(zanzoMotionOf(ends.xy, ends.zw), DEPTH == 1 && writesDepth ? scene : max(nearness, scene));
}
