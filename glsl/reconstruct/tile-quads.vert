// Two triangles for each tile of the KIND that is being drawn. Each kind has a shader of its own, as the simple ones
// would run as slowly as the full search if they shared its registers.
uniform sampler2D firstVisitor, secondVisitor;
uniform vec4 bounds;
uniform int tileSize;
flat out vec4 first, second;

void main() {
  int columns = textureSize(firstVisitor, 0).x;
  int quad = gl_VertexID / 6, corner = gl_VertexID % 6;
  ivec2 tile = ivec2(quad % columns, quad / columns);
  first = texelFetch(firstVisitor, tile, 0);
  second = texelFetch(secondVisitor, tile, 0);

  vec2 low = vec2(tile * tileSize), high = low + float(tileSize);
  vec2 reach = abs(first.xy) + second.z + 0.1 * first.z;
  bool staysInView = all(lessThan(vec4(bounds.xy + reach, high), vec4(low, bounds.zw - reach)));
  int kind = first.z < 0.05 ? STILL : second.z < 0.75 + 0.08 * first.z && staysInView ? EVEN : MIXED;

  vec2 place = mix(low, high, bvec2(corner == 1 || corner == 2 || corner == 4, corner == 2 || corner > 3));
  gl_Position = kind == KIND ? vec4(2.0 * (place - bounds.xy + 0.5) / (bounds.zw - bounds.xy + 1.0) - 1.0, 0.0, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
