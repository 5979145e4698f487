#define fx_texture(sampler, uv) textureLod(sampler, uv, 0.0)

#if FX_ENCODE && !FX_HDR
// Minimax fits of the sRGB curves from 0 to 1, exact at both ends and within 0.014 of an 8-bit
// level between them. They cost a software rasteriser a fraction of what pow does.
vec3 fx_decode_texel(vec3 x) {
  vec3 square = x * x;
  vec3 fit = 0.99907921 + 0.96647214 * x +
             square * (0.44564405 - 0.21594157 * x + 0.082945769 * square);
  return mix(1.0 + (x - 1.0) * fit, x * (1.0 / 12.92), lessThanEqual(x, vec3(0.04045)));
}

vec3 fx_encode_output(vec3 light) {
  vec3 square = sqrt(light);
  vec3 x = sqrt(square);
  vec3 fit = 1.0648005 + 0.86699062 * x + square * (0.078477507 * x - 0.2505661);
  return mix(1.0 + (x - 1.0) * fit, light * 12.92, lessThanEqual(light, vec3(0.0031308)));
}
#else
vec3 fx_decode_texel(vec3 x) {
  return mix(fx_decode(x), vec3(1.0), greaterThanEqual(x, vec3(1.0)));
}
#define fx_encode_output fx_encode
#endif

// The filtered texel as the page stores it. It never reaches a neighbour in an atlas, and a
// trimmed frame fades out just as its transparent border would have.
vec4 fx_fetch(vec2 uv) {
#if FX_ATLAS
  vec2 at = clamp(uv * fx_size, vec2(0.5), fx_size - 0.5);
  at = fx_nearest > 0.0 ? floor(at) + 0.5 : at;
  vec2 stored = clamp(at, fx_stored_area.xy, fx_stored_area.zw);
  vec2 share = max(1.0 - abs(at - stored), 0.0);
  vec2 turned = fx_to_page.z < 0.0 ? stored.yx : stored;
  vec4 texel = fx_read_page(fx_to_page.xy + turned * fx_to_page.zw, fx_draw.y);
  float weight = share.x * share.y;
  return texel * vec4(vec3(fx_format.z > 0.0 ? 1.0 : weight), weight);
#else
  return fx_read_page(uv, fx_draw.y);
#endif
}

vec4 fx_premultiplied(vec4 texel) {
#if FX_ATLAS
  texel.rgb *= fx_format.z > 0.0 ? texel.a : 1.0;
#endif
  return texel;
}

vec4 fx_fetched;  // By the last fx_image.

vec4 fx_image(vec2 uv) {
  fx_fetched = fx_fetch(uv);
#if FX_READS_OUTSIDE
  vec2 at = uv * fx_size + 1.0 / 256.0;
  bool inside = all(greaterThanEqual(at, vec2(0.0))) && all(lessThan(at, fx_size));
  fx_fetched *= inside ? 1.0 : 0.0;
#endif
  float alpha = max(fx_fetched.a, 0.00001);
#if FX_ATLAS
  vec3 straight = min(fx_fetched.rgb * (fx_format.z > 0.0 ? 1.0 : 1.0 / alpha), 1.0);
  vec3 light = fx_format.w > 0.0 ? straight : fx_decode_texel(straight);
#else
  vec3 light = fx_decode_texel(min(fx_fetched.rgb * (1.0 / alpha), 1.0));
#endif
  return vec4(light, fx_fetched.a) * fx_tint;
}

#if FX_FIELDS
vec2 fx_distance(vec2 uv) {
  vec2 at = uv * fx_size;
  at = fx_nearest > 0.0 ? floor(at) + 0.5 : at;
  vec2 stored = clamp(at, vec2(0.5 - fx_field_padding), fx_size + fx_field_padding - 0.5);
  vec2 beyond = abs(at - stored);
  return fx_read_field(fx_to_field.xy + stored * fx_to_field.zw, 0.0).xy +
         vec2(length(beyond), max(beyond.x, beyond.y));
}
#endif
