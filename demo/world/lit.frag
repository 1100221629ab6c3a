in vec3 worldPosition, worldNormal;
in vec2 uv;
uniform sampler2D pattern;
uniform vec3 tint;
layout(location = 0) out vec4 color;

void main() {
#if MOTION
  zanzoMotion();
#endif
  vec3 normal = normalize(worldNormal);
  vec3 light = vec3(0.55 + 0.5 * max(dot(normal, vec3(0.36, 0.55, 0.75)), 0.0));
#if LIGHTS > 0
  light *= 0.7;
  vec3 toEye = normalize(vec3(0.0, 0.0, 6.0) - worldPosition);
  for (int index = 0; index < LIGHTS; index++) {
    float i = float(index);
    vec3 toLamp = vec3(5.0 * sin(i * 2.4), 3.0 * cos(i * 1.7), 2.5 + sin(i)) - worldPosition;
    float falloff = 1.0 / (2.0 + dot(toLamp, toLamp));
    toLamp = normalize(toLamp);
    float shine = pow(max(dot(normal, normalize(toLamp + toEye)), 0.0), 24.0);
    light += 0.5 * (0.6 + 0.4 * cos(i + vec3(0.0, 2.0, 4.0))) * falloff * (max(dot(normal, toLamp), 0.0) + shine);
  }
#endif
  color = vec4(min(texture(pattern, uv).rgb * tint * light, 1.0), 1.0);
}
