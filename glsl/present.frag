// Shows a finished picture.
uniform sampler2D picture, under, scene;
uniform float leastAlpha;

void main() {
  vec4 color = HERE(picture);
  // fade.frag marks the pixels that have no trail. Writing is what a pass costs, so they are left alone.
  if (IN_PLACE == 1 && (color.a <= -256.0 || color.a == 1024.0)) discard;
  // It keeps the state of an opaque pixel as a negative alpha.
  if (color.a < 0.0) color.a = 1.0;
  color = premultiplied(color);
#if ALPHA_FROM_SCENE
  // The picture is the scene plus light, and has no room for alpha. Colour must not exceed alpha on a canvas.
  vec4 drawn = premultiplied(HERE(scene));
  vec3 added = max(HERE(picture).rgb - drawn.rgb, 0.0);
  color = vec4(drawn.rgb + added, min(drawn.a + max(added.r, max(added.g, added.b)), 1.0));
#endif
#if UNDER
  color += (1.0 - min(color.a, 1.0)) * premultiplied(HERE(under));
#endif
  if (OPAQUE == 1) color.a = 1.0;
  writeOutput(convert(color, LINEAR_INPUT, LINEAR_OUTPUT));
  fragment.a = max(fragment.a, leastAlpha);
}
