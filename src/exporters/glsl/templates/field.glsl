// Each distance takes two bytes, which no sampler can filter.
vec2 fx_field_texel(highp vec2 at) {
  vec4 bytes = floor(fx_texture(uField, (vField + at - fx_field.xy + 0.5) / uFieldSize) * 255.0 + 0.5);
  return (bytes.xz - 128.0 + bytes.yw / 256.0) * $step;
}

void fx_field_texels(highp vec2 first, out vec4 rounded, out vec4 square) {
  vec4 top = vec4(fx_field_texel(first), fx_field_texel(first + vec2(1.0, 0.0)));
  vec4 bottom = vec4(fx_field_texel(first + vec2(0.0, 1.0)), fx_field_texel(first + 1.0));
  rounded = vec4(top.xz, bottom.xz);
  square = vec4(top.yw, bottom.yw);
}
