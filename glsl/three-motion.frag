// For a three.js ShaderMaterial, after the motion chunks: writes an object's motion where the scene shows it.
uniform sampler2D sceneDepth;
// How far the scene's depth may be from this draw's, as a share of the distance.
uniform float leeway;
// 1 if greater depth is farther, and -1 if nearer. The radius is 0 for what writes depth.
uniform float farther, sparkRadius;
uniform vec2 viewSize;

void main() {
#ifdef PARTICLES
  // The varyings of a point are the same in all of its pixels, so their derivatives do not give the viewport's size.
  float nearest = ZANZO_NEAREST * zanzoNow.z;
  vec4 ends = vec4(zanzoBefore.xy / max(zanzoBefore.z, nearest), zanzoAfter.xy / max(zanzoAfter.z, nearest));
  ends = 0.5 * viewSize.xyxy * (ends - zanzoNow.xyxy / zanzoNow.z);
  zanzoMotionData.rgb = zanzoMotionOf(ends.xy, ends.zw);
#else
  zanzoMotion();
#endif
  float depth = texelFetch(sceneDepth, ivec2(gl_FragCoord.xy), 0).r;
  float nearer = (depth - gl_FragCoord.z) * farther;
  // MSAA keeps the depth of one sample, away from the pixel's middle. The constant is a few steps of a 24-bit buffer.
  float tolerance = fwidth(gl_FragCoord.z) + leeway * min(depth, 1.0 - depth) + 3e-7;
  if (nearer < -tolerance || (nearer > tolerance && sparkRadius == 0.0)) discard;
  zanzoMotionData.a = nearer > tolerance ? -1024.0 * (farther > 0.0 ? 1.0 - gl_FragCoord.z : gl_FragCoord.z) : zanzoDepthKey(depth);
}
