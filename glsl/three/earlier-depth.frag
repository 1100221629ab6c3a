// Marks what the game drew before the scene, such as a cockpit, as still on the screen. It has a camera of its own.
uniform sampler2D earlierDepths;
out vec4 velocity;

void main() {
  float nearness = nearnessAt(gl_FragCoord.xy);
  // The constant is a step of a 24-bit buffer.
  if (nearness == 0.0 || abs(HERE(earlierDepths).r - HERE(depths).r) > 1e-7) discard;
  velocity = velocityTexel(vec3(0.0), nearness);
}
