vec4 fx_image(vec2 uv) {
  return fx_light_of(fx_texture(uImage, uv)) * uTint;
}
