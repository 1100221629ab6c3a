// For a three.js ShaderMaterial, after the motion chunks: writes an object's motion where the scene shows it.
uniform sampler2D sceneDepth;
// How far the scene's depth may be from this draw's, as a share of the distance.
uniform float leeway;
// 1 if greater depth is farther, and -1 if nearer. The radius is 0 for what writes depth.
uniform float farther, sparkRadius;

void main() {
  zanzoMotion();
  float depth = texelFetch(sceneDepth, ivec2(gl_FragCoord.xy), 0).r;
  float nearer = (depth - gl_FragCoord.z) * farther;
  // MSAA keeps the depth of one sample, away from the pixel's middle. The constant is a few steps of a 24-bit buffer.
  float tolerance = fwidth(gl_FragCoord.z) + leeway * min(depth, 1.0 - depth) + 3e-7;
  if (nearer < -tolerance || (nearer > tolerance && sparkRadius == 0.0)) discard;
  zanzoMotionData.a = nearer > tolerance ? -1024.0 * (farther > 0.0 ? 1.0 - gl_FragCoord.z : gl_FragCoord.z) : zanzoDepthKey(depth);
}
