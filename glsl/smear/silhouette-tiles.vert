// Two triangles for each tile that a silhouette reaches. Those tiles have a shader of their own, as the even taps would
// run as slowly as its search if they shared its registers.
uniform sampler2D occluders;
uniform float tileSize;
// What is drawn to, as x, y, width and height: in tiles, and in pixels.
uniform vec4 tiles, region;

void main() {
  int quad = gl_VertexID / 6, corner = gl_VertexID % 6, columns = int(tiles.z);
  vec2 tile = tiles.xy + vec2(quad % columns, quad / columns);
  vec2 place = tileSize * (tile + vec2(corner == 1 || corner == 2 || corner == 4, corner == 2 || corner > 3));
  bool isReached = texelFetch(occluders, ivec2(tile), 0).w > 0.0;
  gl_Position = isReached ? vec4(2.0 * (place - region.xy) / region.zw - 1.0, 0.0, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
