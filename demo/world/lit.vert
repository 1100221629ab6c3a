in vec4 position;
in vec3 normal;
in vec2 texcoord;
uniform mat4 model, viewProjection;
uniform vec2 repeat;
out vec3 worldPosition, worldNormal;
out vec2 uv;
#if MOTION
uniform mat4 before, after;
#endif

void main() {
  vec4 world = model * position;
  worldPosition = world.xyz;
  worldNormal = mat3(model) * normal;
  uv = texcoord * repeat;
  gl_Position = viewProjection * world;
#if MOTION
  zanzoMotion(before * position, after * position);
#endif
}
