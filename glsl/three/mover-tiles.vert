// Two triangles for each tile in which smear/tile-max.frag found a mover.
uniform sampler2D tiles;
uniform float tileSize;
// In window pixels.
uniform vec4 viewport;

void main() {
  int quad = gl_VertexID / 6, corner = gl_VertexID % 6, columns = textureSize(tiles, 0).x;
  ivec2 tile = ivec2(quad % columns, quad / columns);
  vec2 place = tileSize * (vec2(tile) + vec2(corner == 1 || corner == 2 || corner == 4, corner == 2 || corner > 3));
  gl_Position = texelFetch(tiles, tile, 0).w > 0.0 ? vec4(2.0 * (place - viewport.xy) / viewport.zw - 1.0, 0.0, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
