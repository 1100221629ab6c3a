// For shaders that read a depth buffer, after `#define ZANZO_DEPTH_MODE`. Any perspective or orthographic matrix works.

// The value of a pixel that nothing was drawn to.
#define ZANZO_FAR_DEPTH (ZANZO_DEPTH_MODE == 0 ? 1.0 : 0.0)

highp float zanzoDepthToClip(highp float depth) {
  return ZANZO_DEPTH_MODE == 0 ? 2.0 * depth - 1.0 : depth;
}

// The distance in front of the camera, along its axis. An infinite far plane gives a huge number, not an infinity.
highp float zanzoDistance(highp float depth, highp mat4 projection) {
  highp float z = zanzoDepthToClip(depth);
  highp float divisor = z * projection[2][3] - projection[2][2];
  return divisor == 0.0 ? 1e30 : (z * projection[3][3] - projection[3][2]) / divisor;
}

// The position in view space, or in world space for an inverse view-projection. `uv` is 0 to 1 over the viewport.
highp vec3 zanzoPosition(highp vec2 uv, highp float depth, highp mat4 inverseProjection) {
  highp vec4 position = inverseProjection * vec4(2.0 * uv - 1.0, zanzoDepthToClip(depth), 1.0);
  return position.xyz / max(position.w, 1e-30);
}

// The texture coordinates and the depth of a clip position, to look it up in a shadow map.
highp vec3 zanzoWindowPosition(highp vec4 clip) {
  highp vec3 ndc = clip.xyz / clip.w;
  return vec3(0.5 * ndc.xy + 0.5, ZANZO_DEPTH_MODE == 0 ? 0.5 * ndc.z + 0.5 : ndc.z);
}
