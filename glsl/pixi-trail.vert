#version 300 es
// The screen as it was when the trail was made, in its container's space, so that it goes with a posed camera.
in vec2 aCorner;
uniform mat3 uProjectionMatrix, uWorldTransformMatrix, uToLocal;
out vec2 uv;

void main() {
  uv = aCorner;
  gl_Position = vec4((uProjectionMatrix * uWorldTransformMatrix * uToLocal * vec3(aCorner, 1.0)).xy, 0.0, 1.0);
}
