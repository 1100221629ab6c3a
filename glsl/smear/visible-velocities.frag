// Makes the velocity buffer from the motion that a game's shaders wrote. That is stale where something without
// motion was drawn over the mover, which shows in the depth that was written with it.
uniform sampler2D motionVectors;
uniform bool multisampled;
out vec4 velocity;

void main() {
  velocity = vec4(0.0);
  vec4 written = HERE(motionVectors);
  if (DEPTH == 0 || written.a == 0.0) return;
  float depth = HERE(depths).r, key = zanzoDepthKey(depth);
  // MSAA keeps the depth of one sample, away from the pixel's middle.
  if (abs(written.a - key) < (multisampled ? 0.02 : 0.004) * key + 0.0003) velocity = velocityTexel(written.xyz, nearnessOf(depth));
}
