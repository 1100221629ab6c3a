// For fragment shaders whose vertex shader has motion.vert, after motion-common.glsl.
// Their own output needs `layout(location = 0)`.
in highp vec3 zanzoBefore, zanzoNow, zanzoAfter;
#ifndef ZANZO_MOTION_OUTPUT
#define ZANZO_MOTION_OUTPUT 1
#endif
layout(location = ZANZO_MOTION_OUTPUT) out highp vec4 zanzoMotionData;

// Call it first in main().
void zanzoMotion() {
  highp vec2 now = zanzoNow.xy / zanzoNow.z;
  // The viewport's size, without a uniform for the game to set.
  highp vec2 toPixels = 1.0 / abs(vec2(dFdx(now.x), dFdy(now.y)));
  highp float nearest = ZANZO_NEAREST * zanzoNow.z;
  highp vec2 before = zanzoBefore.xy / max(zanzoBefore.z, nearest) - now;
  highp vec2 after = zanzoAfter.xy / max(zanzoAfter.z, nearest) - now;
  zanzoMotionData = vec4(zanzoMotionOf(before * toPixels, after * toPixels), zanzoDepthKey(gl_FragCoord.z));
}
