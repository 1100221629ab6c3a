// A quad for each instance: its left, bottom, right and top, in clip space.
layout(location = 0) in vec4 edges;

void main() {
  gl_Position = vec4((gl_VertexID & 1) == 0 ? edges.x : edges.z, (gl_VertexID & 2) == 0 ? edges.y : edges.w, 0.0, 1.0);
}
