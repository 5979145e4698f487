void fx_write(vec3 light, float alpha) {
  light = uHdr > 0.5 ? max(light, 0.0) : clamp(light, 0.0, 1.0);
  fx_out = vec4(uLinear > 0.5 ? light : fx_encode(light), 1.0) * clamp(alpha, 0.0, 1.0);
}
