// The smear is a reconstruction filter after McGuire and others, "A Reconstruction Filter for Plausible Motion Blur"
// (2012): tile max, neighbour max and gather. It differs in three ways. Only movers are in the velocity buffer, and the
// world's velocity comes from depth. Paths are arcs, so that a wheel stays round. The gather asks at each instant which
// surface covers the pixel, in place of weighing taps by distance.
//
// A motion is a vec4: the velocity in pixels for half of the slice (xy), the bend of the path (z) and the nearness (w).
uniform sampler2D velocities;
// The middles of the outermost pixels that were drawn.
uniform vec4 bounds;
uniform vec2 texelSize;
// From a pixel and its nearness to how that point of the world moves in half of the slice, in homogeneous pixels.
uniform mat4 toMotion;
uniform bool cameraMoves, fixedBackground;
// The share of the exposure that the slice stands for. Thresholds in pixels apply to the whole exposure.
uniform float sliceShare;
uniform float tileSize;

// Pixels. A slower point stays exactly as it was drawn.
const float STILL = 0.2;
// A path that bends by more than this is taken to belong to a body that turns.
const float TURNS = 0.04;
// A surface must be this much nearer to hide another, so that a slanted one does not hide itself.
const float CLEARLY_NEARER = 1.02;
// The rounding of a nearness in half floats.
const float ROUNDING = 1.002;

float squared(vec2 v) {
  return dot(v, v);
}

vec2 inView(vec2 place) {
  return clamp(place, bounds.xy, bounds.zw);
}

// All zeros where there is no mover, and outside the texture, as WebGL specifies.
vec4 moverAt(vec2 place) {
  return texelFetch(velocities, ivec2(place), 0);
}

// The same, filtered: its nearness is above 0 if any of the four nearest pixels has a mover.
vec4 moverAround(vec2 place) {
  return textureLod(velocities, place * texelSize, 0.0);
}

// The velocity that the camera gives to a point that stands still in the world. Its path is taken to be straight.
vec2 worldVelocity(vec2 place, float nearness) {
  if (!cameraMoves || (fixedBackground && nearness == 0.0)) return vec2(0.0);
  vec4 change = toMotion * vec4(place, nearness, 1.0);
  return clamp(change.xy - place * change.w, -2048.0, 2048.0);
}

// A tile is a motion whose nearness is that of its nearest surface: positive if it has a mover, negative for an edge of
// the world, and 0 for neither. HIDES is added to its bend where something slow may stand in front of something fast.
const float HIDES = 4.0;

bool hides(vec4 tile) {
  return tile.z > 0.5 * HIDES;
}

vec4 motionOf(vec4 tile) {
  return vec4(tile.xy, hides(tile) ? tile.z - HIDES : tile.z, abs(tile.w));
}

// The velocity of the same body `offset` pixels away. Carrying a rotation along keeps the gaps between spokes filled.
vec2 velocityBeside(vec4 motion, vec2 offset) {
  return abs(motion.z) > TURNS ? motion.xy + 2.0 * motion.z * vec2(-offset.y, offset.x) : motion.xy;
}
