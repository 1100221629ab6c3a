// Motion to the right is red and upward green, from grey at rest. Blue shows how much the path bends.
uniform sampler2D motions;
out vec4 color;

void main() {
  vec4 motion = HERE(motions);
  color = vec4(0.5 + 0.5 * motion.xy / (length(motion.xy) + 8.0), 0.5 + min(3.0 * abs(motion.z), 0.5), 1.0);
}
