// Motion to the right is red and upward green, from grey at rest. Blue shows how much the path bends.

void main() {
  vec4 motion = motionAt(field, gl_FragCoord.xy);
  write(vec4(0.5 + 0.5 * motion.xy / (length(motion.xy) + 8.0), 0.5 + min(3.0 * abs(motion.z), 0.5), 1.0));
}
