#if USE_FX_VERTICES
  in highp vec4 v_piece_place;
  in highp vec4 v_piece_axes;
  in highp vec4 v_piece_source;

  void fx_read_piece() {
    highp vec2 which = floor(v_piece_place.zw + 0.5);
    fx_piece_owner = which.y;
    fx_piece = Piece(which.x, v_piece_source.xy, vec3(0.0), vec3(v_piece_place.xy, 0.0), v_piece_axes.xy,
                     v_piece_axes.zw, v_atlas, v_piece_source.zw, v_stored);
    fx_atlas = fx_fetch(0.0, fx_head0);
    fx_stored = fx_fetch(1.0, fx_head1);
  }
#endif
