// For fragment shaders whose vertex shader has depth.vert, after `#define ZANZO_DEPTH_MODE`.

#if ZANZO_DEPTH_MODE == 2
in highp vec4 zanzoBias;
in highp float zanzoClipZ;
#endif

// Call it first in main(). Returns the fragment's depth, in place of gl_FragCoord.z.
highp float zanzoDepth() {
#if ZANZO_DEPTH_MODE == 2
  highp float depth = zanzoClipZ * gl_FragCoord.w;
  // Writing gl_FragDepth bypasses the polygon offset, so this is its formula.
  highp float slope = max(abs(dFdx(depth)), abs(dFdy(depth)));
  highp float bias = zanzoBias.x * slope + zanzoBias.y * depth + zanzoBias.z;
  gl_FragDepth = depth + clamp(bias, -zanzoBias.w, zanzoBias.w);
  return depth;
#else
  return gl_FragCoord.z;
#endif
}
