void main() {
  fx_take_values();
  fx_size = uImageSize;
  fx_bounds_min = uBoundsMin;
  fx_bounds_size = uBoundsSize;

  Pixel p = fx_pixel_at(vUv);
  p.position = vRest;
  p.rest_normal = normalize(vRestNormal);
  p.normal = normalize(gl_FrontFacing ? vNormal : -vNormal);
  p.view = normalize(vToCamera);
  p.hull = uHull > 0.5;
  p.inside = !gl_FrontFacing && !p.hull;
  fx_run_uv(p);
  fx_load(p);
  fx_run_color(p);
  fx_run_behind(p);
  fx_run_mask(p);
  if (p.alpha <= 0.0) {
    discard;
  }

  // Your own lighting goes here.
  vec3 light = uAmbient + uLightColor * max(dot(p.normal, -uLightDirection), 0.0);
  fx_write(p.rgb * light + p.emission, p.alpha);
}
