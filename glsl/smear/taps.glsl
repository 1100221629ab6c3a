// For the mean picture over one draw's slice of the shutter, whose time runs from -1 to 1.
uniform sampler2D colors, field;
uniform vec2 texelSize;
uniform float instants, spacing, weightSlope;

// Pixels. A slower point stays exactly as it was drawn.
const float STILL = 0.2;

// A smear is the frame's picture when FINAL. Otherwise it is stored as a drawn scene would be.
#if FINAL
#define LINEAR_RESULT LINEAR_OUTPUT
#define write writeOutput
#else
#define LINEAR_RESULT LINEAR_INPUT
out vec4 stored;
void write(vec4 color) {
  stored = STRAIGHT_ALPHA == 1 && color.a > 0.0 ? vec4(color.rgb / color.a, color.a) : color;
}
#endif

// Nearly every pixel is far from the view's edge, under an even shutter, and among opaque, finite colours. Taps that take
// that for granted are twice as fast, so each shader tries those first, and is `careful` only where it has to be.
bool isOrdinary(float reach) {
  return weightSlope == 0.0 && all(lessThan(vec4(bounds.xy + reach, gl_FragCoord.xy), vec4(gl_FragCoord.xy, bounds.zw - reach)));
}

// Whether a mean of taps that were not careful is right.
bool holds(vec4 light) {
  return (OPAQUE == 1 && COVERS == 0 || abs(light.a - 1.0) < 1e-5) && (UNCLAMPED == 0 || finite(light) == light);
}

vec4 lightOf(vec4 drawn, bool careful) {
  if (!careful) return vec4(LINEAR_INPUT == 1 ? drawn.rgb : UNCLAMPED == 1 ? decode(drawn.rgb) : decodeRoughly(drawn.rgb), drawn.a);
  vec4 color = premultiplied(drawn);
  if (OPAQUE == 1 && COVERS == 0) color.a = 1.0;
  return convert(color, LINEAR_INPUT, 1);
}

vec4 lightAt(vec2 place, bool careful) {
  return lightOf(textureLod(colors, (careful ? inView(place) : place) * texelSize, 0.0), careful);
}

// Taps on each side of the draw's own time. They lie a little closer than `spacing`, as two would do for no blur at all.
float stepsFor(float speed) {
  return min(ceil(1.3 * speed / spacing), ceil(0.5 * instants));
}

void writeLight(vec4 light) {
  if (OPAQUE == 1 && COVERS == 0) light.a = 1.0;
  write(convert(light, 1, LINEAR_RESULT));
}

// Where the point that is at this pixel at `time` was drawn. It came along the arc on which this pixel's point goes on.
vec2 sourceOf(vec4 motion, float time) {
  return gl_FragCoord.xy + time * time * (motion.z * vec2(-motion.y, motion.x)) - time * motion.xy;
}
