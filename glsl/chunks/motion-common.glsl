// A point that is behind the camera at an end of the slice has no place on the screen. It is held at this share of its distance.
#define ZANZO_NEAREST 0.1
// A smear reaches equally far both ways, which is right while the path's shorter half is this share of that reach.
#define ZANZO_STEADY 0.85

// A motion is (x, y, bend): at time t, from -1 to 1 over a draw's slice of the shutter, a point has moved by
// t * xy + t * t * bend * (-y, x) pixels. Speeding up along the path hardly shows in a streak, and is left out.
highp vec3 zanzoMotionOf(highp vec2 before, highp vec2 after) {
  highp vec2 velocity = clamp(0.5 * (after - before), -2048.0, 2048.0);
  highp float bend = dot(0.5 * (after + before), vec2(-velocity.y, velocity.x)) / (dot(velocity, velocity) + 0.01);
  // What stops or starts within the slice must not be smeared past that place, such as through a wall.
  highp float shorter = sqrt(min(dot(before, before), dot(after, after)) / (dot(velocity, velocity) + 1e-6));
  if (shorter < ZANZO_STEADY) velocity *= shorter;
  return vec3(velocity, clamp(bend, -1.0, 1.0));
}

// A depth in a form that half floats keep, whichever way depth runs.
highp float zanzoDepthKey(highp float depth) {
  return 1024.0 * min(depth, 1.0 - depth);
}
