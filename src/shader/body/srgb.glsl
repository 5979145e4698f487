vec3 fx_decode(vec3 encoded) {
  vec3 curve = pow((max(encoded, 0.0) + 0.055) / 1.055, vec3(2.4));
  return mix(curve, encoded / 12.92, step(encoded, vec3(0.04045)));
}

vec3 fx_encode(vec3 light) {
  vec3 curve = 1.055 * pow(max(light, 0.0031308), vec3(1.0 / 2.4)) - 0.055;
  return mix(curve, light * 12.92, step(light, vec3(0.0031308)));
}
