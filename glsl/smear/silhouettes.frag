// For each tile, of the surfaces that move against the farthest one: the velocity and inverse depth
// of the one that does so most, and the inverse depth of the nearest. All 0 if there is none.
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
  float nearest = 0.0;
  for (int index = 0; index < SAMPLES; index++) {
    samples[index] = sampleAt(index);
    nearest = max(nearest, samples[index].w);
    if (samples[index].w < farthest.w) farthest = samples[index];
  }

  silhouette = vec4(0.0);
  float widest = likenessTo(farthest.xy);
  for (int index = 0; index < SAMPLES; index++) {
    float difference = squared(samples[index].xy - farthest.xy);
    if (difference <= widest) continue;
    widest = difference;
    silhouette = vec4(samples[index].xyw, nearest);
  }
}
