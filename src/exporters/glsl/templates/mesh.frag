$color

vec4 fx_image(highp vec2 uv) {
  return fx_light_of($texture(uImage, uv));
}

// Your own emission goes here.
vec3 fx_emission(highp vec2 uv) {
  return vec3(0.0);
}

void main() {
  $take_values
  fx_size = uImageSize;
  fx_bounds_min = uBoundsMin;
  fx_bounds_size = uBoundsSize;
  Pixel p = fx_mesh_pixel(vUv, vRest, vRestNormal, vNormal, normalize(vToCamera), uHull > 0.5);
  if (p.alpha <= 0.0) {
    discard;
  }

  // Your own lighting goes here.
  vec3 light = uAmbient + uLightColor * max(dot(p.normal, -uLightDirection), 0.0);
  fx_write(p.rgb * light + p.emission, min(p.alpha, 1.0));
}
