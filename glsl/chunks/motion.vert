// For the vertex shaders of objects that give InBetweens their motion.
out highp vec3 zanzoBefore, zanzoNow, zanzoAfter;

// Call it after gl_Position is set, with the vertex's clip positions at the sub-frame's `before` and `after` times.
void zanzoMotion(highp vec4 before, highp vec4 after) {
  zanzoBefore = before.xyw;
  zanzoNow = gl_Position.xyw;
  zanzoAfter = after.xyw;
}
