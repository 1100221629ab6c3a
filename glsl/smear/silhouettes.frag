// Finds in each tile the surface that moves most against the farthest one. A tile without one gets an inverse depth of 0.
uniform sampler2D field;
uniform float tileSize;
out vec4 silhouette;

const int SAMPLES = 20;

// A skewed grid that takes in the next tile's first cells, so that no thin line and no edge slips between the samples.
vec4 sampleAt(int index) {
  vec2 place = vec2(index / 2, (index * 3 + index / 10) % 10) / 8.0;
  return motionAt(field, (floor(gl_FragCoord.xy) + place) * tileSize - 1.0);
}

void main() {
  vec4 samples[SAMPLES];
  vec4 farthest = vec4(0.0, 0.0, 0.0, 1e9);
  for (int index = 0; index < SAMPLES; index++) {
    samples[index] = sampleAt(index);
    if (samples[index].w < farthest.w) farthest = samples[index];
  }

  silhouette = vec4(0.0);
  float widest = likenessTo(farthest.xy);
  for (int index = 0; index < SAMPLES; index++) {
    float difference = squared(samples[index].xy - farthest.xy);
    if (difference <= widest) continue;
    widest = difference;
    silhouette = samples[index];
  }
}
