// Motion to the right is red and upward green, from grey at rest. Blue shows how much the path bends.
#if !FINAL
out vec4 fragment;
#endif

void main() {
  vec4 motion = moverAt(gl_FragCoord.xy);
  if (motion.w == 0.0) motion.xy = worldVelocity(gl_FragCoord.xy, nearnessAt(gl_FragCoord.xy));
  fragment = vec4(0.5 + 0.5 * motion.xy / (length(motion.xy) + 8.0), 0.5 + min(3.0 * abs(motion.z), 0.5), 1.0);
}
