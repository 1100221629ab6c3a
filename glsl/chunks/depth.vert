// For vertex shaders, after `#define ZANZO_DEPTH_MODE`: 0 standard, 1 clip control, 2 fragment depth.

// The z of the far plane, for a sky: gl_Position.z = ZANZO_FAR_Z * gl_Position.w.
#define ZANZO_FAR_Z (ZANZO_DEPTH_MODE == 0 ? 1.0 : 0.0)

#if ZANZO_DEPTH_MODE == 2
// Set by withBias: the slope's factor, a relative and an absolute constant, and the clamp.
layout(location = 15) in highp vec4 zanzoBiasAttribute;
out highp vec4 zanzoBias;
out highp float zanzoClipZ;
#endif

// Call it last, after gl_Position is set.
void zanzoDepth() {
#if ZANZO_DEPTH_MODE == 2
  zanzoBias = zanzoBiasAttribute;
  zanzoClipZ = gl_Position.z;
  // Without clip control, clipping expects z from -w to w.
  gl_Position.z = 2.0 * gl_Position.z - gl_Position.w;
#endif
}
