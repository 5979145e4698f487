// Each distance takes two bytes, which no sampler can filter.
vec2 fx_field_texel(vec2 at) {
  vec4 bytes = floor(fx_texture(uField, (vField + at + 0.5) / uFieldSize) * 255.0 + 0.5);
  return (bytes.xz - 128.0 + bytes.yw / 256.0) * fx_field_step;
}

vec2 fx_distance(vec2 uv) {
  vec2 wanted = fx_texel_at(uv) + fx_reach - 0.5;
  vec2 at = clamp(wanted, vec2(0.0), fx_size + 2.0 * fx_reach - 1.0);
  vec2 low = floor(at);
  vec2 high = ceil(at);
  vec2 part = at - low;
  vec2 top = mix(fx_field_texel(low), fx_field_texel(vec2(high.x, low.y)), part.x);
  vec2 bottom = mix(fx_field_texel(vec2(low.x, high.y)), fx_field_texel(high), part.x);
  vec2 beyond = abs(wanted - at);
  return mix(top, bottom, part.y) + vec2(length(beyond), max(beyond.x, beyond.y));
}
