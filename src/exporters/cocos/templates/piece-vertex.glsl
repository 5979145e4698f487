// The sprite's own texture is bound for fragments alone, so pieces start from a copy offscreen.
vec4 fx_stored_texel(highp vec2 at) {
  #if USE_FX_VERTICES
    return fx_picture_texel(at);
  #else
    return vec4(0.0);
  #endif
}

vec4 fx_light_of(vec4 texel) {
  return vec4(fx_decode(fx_tinted(min(texel.rgb / max(texel.a, 0.0001), 1.0))), texel.a);
}
$piece_field

#if USE_FX_VERTICES
  out vec4 v_piece_place;  // Position, index, owner.
  out vec4 v_piece_axes;
  out vec4 v_piece_source;  // uv, span.

  vec2 fx_place_piece(vec2 side) {
    fx_cell = fx_fetch(6.0, fx_head6).xyz;
    fx_field = fx_stored + vec4(-fx_cell.zz, fx_cell.zz);
    fx_piece_owner = a_texCoord.y;
    vec2 corner = fx_piece_corner(a_texCoord.x, 2.0 * side - 1.0);
    v_piece_place = vec4(fx_piece.position.xy, fx_piece.index, fx_piece_owner);
    v_piece_axes = vec4(fx_piece.right, fx_piece.down);
    v_piece_source = vec4(fx_piece.uv, fx_piece.span);
    // WebGL1 promises eight varyings, so these two do double duty.
    v_atlas = fx_piece.color;
    v_stored = fx_piece.data;
    return corner;
  }
#endif
