// For the fragment shaders of transparent surfaces, after `#define ZANZO_WEIGHTED` (0 where float targets are missing).
// It declares the shader's outputs.
layout(location = 0) out highp vec4 zanzoColorSum;
#if ZANZO_WEIGHTED
layout(location = 1) out highp vec4 zanzoWeightSum;
#endif

// Call it in place of writing a colour. `color` is not premultiplied, and `range` is the distance from the camera.
void zanzoTransparent(highp vec4 color, highp float range) {
#if ZANZO_WEIGHTED
  // Nearer surfaces count for more. The bounds keep sums of many layers within half floats.
  highp float weight = color.a * clamp(10.0 / (range * range * 0.04 + 1e-4), 0.01, 300.0);
  zanzoColorSum = vec4(color.rgb * weight, color.a);
  zanzoWeightSum = vec4(weight);
#else
  zanzoColorSum = vec4(color.rgb * color.a, color.a);
#endif
}

// With a perspective, the distance is known in every depth mode.
void zanzoTransparent(highp vec4 color) {
  zanzoTransparent(color, 1.0 / gl_FragCoord.w);
}
