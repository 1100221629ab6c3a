// Clears within the viewport alone. A real clear would need the scissor box, which is the game's.
uniform float farDepth;
out vec4 fragment;

void main() {
  fragment = vec4(0.0);
#if DEPTH
  gl_FragDepth = farDepth;
#endif
}
