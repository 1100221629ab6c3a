// For fragment shaders whose vertex shader has motion.vert, after motion-common.glsl.
// Their own output needs `layout(location = 0)`.
in highp vec3 zanzoBefore, zanzoNow, zanzoAfter;
layout(location = 1) out highp vec4 zanzoMotionData;

// Call it first in main().
void zanzoMotion() {
  highp vec2 now = zanzoNow.xy / zanzoNow.z;
  // The viewport's size, without a uniform for the game to set.
  highp vec2 toPixels = 1.0 / abs(vec2(dFdx(now.x), dFdy(now.y)));
  // A point that is behind the camera at either end has no place on the screen then.
  highp float nearest = 0.1 * zanzoNow.z;
  highp vec2 before = zanzoBefore.xy / max(zanzoBefore.z, nearest) - now;
  highp vec2 after = zanzoAfter.xy / max(zanzoAfter.z, nearest) - now;
  zanzoMotionData = vec4(zanzoMotionOf(before * toPixels, after * toPixels), zanzoDepthMark(gl_FragCoord.z));
}
