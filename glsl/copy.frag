// Copies colour and depth to every sample of a framebuffer, which a blit cannot do.
uniform sampler2D color, depth;
out vec4 fragment;

void main() {
  fragment = HERE(color);
#if DEPTH
  gl_FragDepth = HERE(depth).r;
#endif
}
