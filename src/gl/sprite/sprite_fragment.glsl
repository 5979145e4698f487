uniform vec4 fx_viewport;  // The alpha cutoff is in z.
#if __VERSION__ >= 300
out vec4 fx_color;
#endif

// A stored texel, premultiplied, by the share of it that shows.
vec4 fx_unchanged(vec4 texel, float shown) {
  return vec4(texel.rgb * (fx_is_straight ? texel.a : 1.0), texel.a) * shown;
}

#if !FX_COPY
Pixel fx_pixel_with_effects() {
  fx_load_values(fx_active);
#if FX_PIECES
  fx_piece_owner = fx_whole(fx_piece_place.w);
  fx_piece = Piece(fx_whole(fx_piece_place.z), fx_piece_source.xy, vec3(0.0),
                   vec3(fx_piece_place.xy, 0.0), fx_piece_axes.xy, fx_piece_axes.zw, fx_piece_color,
                   fx_piece_source.zw, fx_piece_data);
#endif
  return fx_sprite_pixel(fx_uv);
}
#endif

void main() {
  fx_set_up();
#if FX_COPY
  vec3 found = fx_locate(fx_uv);
  vec4 color = fx_unchanged(fx_stored_texel(found.xy), found.z);
#else
#if FX_FETCHES_VALUES
  // In a large program, one branch round all of it keeps idle sprites clear of its registers.
  Pixel p;
  if (fx_active) {
    p = fx_pixel_with_effects();
  } else {
    p = fx_pixel_at(fx_on_quad(fx_uv));
    fx_load(p);
  }
#else
  Pixel p = fx_pixel_with_effects();
#endif
#if FX_HDR
  vec3 rgb = max(p.rgb, 0.0);
#else
  vec3 rgb = clamp(p.rgb, 0.0, 1.0);
#endif
#if FX_ENCODE
  vec4 color = vec4(fx_encode_output(rgb), 1.0) * clamp(p.alpha, 0.0, 1.0);
  // An idle sprite is the same, bit for bit, whether or not another in its batch is active.
  color = fx_state == fx_state_unchanged ? fx_unchanged(fx_last_texel, fx_locate(p.uv).z) : color;
#else
  vec4 color = vec4(rgb, 1.0) * clamp(p.alpha, 0.0, 1.0);
#endif
#endif
  color *= abs(fx_draw.x);
#if FX_DISCARDS
  if (color.a <= fx_viewport.z) discard;
#endif
#if FX_VIEW
  fx_color = fx_view_color(p);
#else
  fx_color = vec4(color.rgb, fx_draw.x < 0.0 ? 0.0 : color.a * (1.0 - fx_additive));
#endif
}
